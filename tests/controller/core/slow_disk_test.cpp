// What no drill can stage: events that come while a write is still out, and the gates of a real machine.
#include <boost/test/unit_test.hpp>
#include <utility>
#include <vector>

#include "controller/controller.hpp"

namespace gfpulse::tests {
namespace {

using controller::File;

// A controller at rest, whose chores succeed at once and whose writes wait for `finish_writes`.
class SlowDisk {
 public:
  explicit SlowDisk(controller::BootFiles files, const controller::Options& options = {})
      : files_(std::move(files)), controller_(now_, options, files_, queue_) {
    deliver(controller::SenderConnected{"::1", true});
    finish_writes();
  }

  // Returns what the sender gets for it.
  std::string type(std::string_view bytes) {
    heard_.clear();
    deliver(controller::SenderBytes{bytes});
    return heard_;
  }

  std::string finish_writes() {
    heard_.clear();
    while (!writes_.empty()) {
      for (const controller::WriteFile& write : std::exchange(writes_, {})) {
        files_.erase(write.file);
        if (write.text) {
          files_[write.file] = *write.text;
        }
        deliver(controller::FileWritten{write.file, true});
      }
    }
    return heard_;
  }

  bool holds(File file) const { return files_.contains(file); }

 private:
  void deliver(const controller::Event& event) {
    controller_.handle(now_, event);
    while (const std::optional<controller::Effect> effect = controller_.next_effect()) {
      carry_out(*effect);
    }
  }

  void carry_out(const controller::Effect& effect) {
    if (const auto* send = std::get_if<controller::Send>(&effect)) {
      heard_ += send->text;
    } else if (const auto* write = std::get_if<controller::WriteFile>(&effect)) {
      writes_.push_back(*write);
    } else if (const auto* read = std::get_if<controller::ReadFile>(&effect)) {
      const auto text = holds(read->file) ? std::optional(files_.at(read->file)) : std::nullopt;
      controller_.handle(now_, controller::FileRead{read->file, read->serial, text});
    } else if (const auto* chore = std::get_if<feeder::Chore>(std::get_if<feeder::Command>(&effect))) {
      controller_.handle(now_, feeder::Report{feeder::Done{*chore, true}});
    }
  }

  Instant now_{};
  controller::BootFiles files_;
  feeder::TickQueue queue_;
  controller::Controller controller_;
  std::vector<controller::WriteFile> writes_;
  std::string heard_;
};

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

BOOST_AUTO_TEST_CASE(a_hold_in_a_manual_home_stands_and_spares_the_move) {
  SlowDisk rig({{File::config, "homing_mode = manual\nmanual_home_x = 5\n"}});
  BOOST_TEST(!has(rig.type("$H\n"), "ok\r\n"));
  rig.type("!");
  BOOST_TEST(has(rig.finish_writes(), "stopped at X-5.002"));
  BOOST_TEST(rig.type("?").starts_with("<Hold:0|MPos:-5.002,"));
  BOOST_TEST(has(rig.type("~?"), "<Idle|"));
  rig.type("G0 X1\n");
  BOOST_TEST(rig.type("?").starts_with("<Run|"));
}

BOOST_AUTO_TEST_CASE(a_reset_in_a_tray_change_leaves_the_marker_true) {
  SlowDisk rig({});
  BOOST_TEST(rig.type("M103 P1\n") == "");
  rig.type("\x18");
  rig.finish_writes();
  BOOST_TEST(rig.type("?").starts_with("<Idle|MPos:0.000,0.000,0.000|"));
  BOOST_TEST(!rig.holds(File::tray_marker));

  rig.type("M103 P1\n");
  BOOST_TEST(has(rig.finish_writes(), "Tray out"));
  BOOST_TEST(rig.holds(File::tray_marker));
}

BOOST_AUTO_TEST_CASE(a_machine_without_switches_never_arms) {
  SlowDisk rig({}, {.hardware = true});
  const std::string heard = rig.type("M3 S500\n");
  BOOST_TEST(has(heard, "no switch device"));
  BOOST_TEST(has(heard, "ALARM:3"));
}

}  // namespace
}  // namespace gfpulse::tests
