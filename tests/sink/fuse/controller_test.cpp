// The unmodified gfcontroller, on what it takes for the machine.
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <functional>

#include "controller/host/posix/files.hpp"
#include "mounted_model.hpp"
#include "rig/client.hpp"
#include "supervisor.hpp"

namespace gfpulse::sink {
namespace {

enum class PulseDevice { own, inherited };

class Board {
 public:
  explicit Board(PulseDevice device)
      : mounted_(
            {.clock_error_ppm = -107, .supervised = device == PulseDevice::inherited, .has_button = true}),
        held_(device == PulseDevice::inherited ? posix::open_file("/dev/glowforge", O_WRONLY)
                                               : posix::Descriptor()),
        supervisor_(held_ ? std::optional(held_.get()) : std::nullopt) {}

  // Sends the job, and presses the button when it is asked to.
  void start(std::string_view job) {
    await_text("GrblHAL");
    supervisor_.send(job);
    await_text("press the button");
    await([](const DeviceModel& model) { return model.value_of(Attribute::red_led) > 0 && !model.locked(); });
    mounted_.set_switches({.button_down = true});
    await_text("laser armed");
    mounted_.set_switches({});
  }

  template <class Condition>
  void await(Condition condition) {
    const auto holds = [&] { return mounted_.with([&](auto& machine) { return condition(machine.model); }); };
    BOOST_TEST_REQUIRE(live::eventually(holds), Supervisor::heard());
  }

  static void await_text(std::string_view text) {
    const auto was_said = [&] { return live::has(Supervisor::heard(), text); };
    BOOST_TEST_REQUIRE(live::eventually(was_said), "no \"" << text << "\" in " << Supervisor::heard());
  }

  posix::Ending end_with(int signal) {
    supervisor_.controller().signal_group(signal);
    const posix::Ending ending = supervisor_.controller().ending(std::chrono::seconds(5)).value();
    // FUSE passes a close on only after the process has gone.
    BOOST_REQUIRE(held_ || live::eventually([&] {
                    return mounted_.with([](auto& machine) { return !machine.held_open; });
                  }));
    return ending;
  }

  Facts facts() {
    return mounted_.with([](auto& machine) { return machine.model.facts(); });
  }
  MountedModel& mounted() { return mounted_; }

 private:
  MountedModel mounted_;
  posix::Descriptor held_;
  Supervisor supervisor_;
};

bool at_rest_and_locked(const DeviceModel& model) {
  return model.locked() && model.true_state() == State::idle;
}

constexpr std::string_view long_cut = "G91 M3 S1000\nG1 X100 F600\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(the_controller)

BOOST_AUTO_TEST_CASE(cuts_a_job_on_its_own_descriptor_and_on_an_inherited_one) {
  for (const PulseDevice device : {PulseDevice::own, PulseDevice::inherited}) {
    BOOST_TEST_INFO_SCOPE("inherited: " << (device == PulseDevice::inherited));
    Board board(device);
    board.start("G91 G0 X3\nM3 S1000\nG1 X6 F3000\nG1 Y3\nM5\nG0 X-6\nM2\n");
    Board::await_text("laser disarmed");
    board.await(at_rest_and_locked);
    BOOST_TEST(board.end_with(SIGTERM).succeeded());

    // 3 mm are 640 steps.
    const Facts facts = board.facts();
    BOOST_CHECK(facts.played.net_steps == (Steps{640, 640, 0}));
    BOOST_TEST(facts.underruns + facts.dead_man_trips + facts.runs_fired_before_power == 0);
    const pulse::Tally lit = board.mounted().with([](auto& machine) {
      std::erase_if(machine.emitted, std::not_fn(pulse::fires));
      return pulse::tally(machine.emitted);
    });
    BOOST_CHECK(lit.net_steps == (Steps{1280, 640, 0}));
    BOOST_CHECK(lit.total_steps == lit.net_steps);
  }
}

BOOST_AUTO_TEST_CASE(killed_in_mid_cut_trips_the_dead_man) {
  Board board(PulseDevice::own);
  board.start(long_cut);
  board.await([](const DeviceModel& model) { return model.light_on(); });
  board.end_with(SIGKILL);
  board.await(at_rest_and_locked);
  BOOST_TEST(board.facts().dead_man_trips == 1);
}

BOOST_AUTO_TEST_CASE(told_to_end_in_mid_cut_stops_and_locks_by_itself) {
  Board board(PulseDevice::inherited);
  board.start(long_cut);
  board.await([](const DeviceModel& model) { return model.light_on(); });
  BOOST_TEST(board.end_with(SIGTERM).succeeded());
  BOOST_TEST(board.mounted().with(
      [](auto& machine) { return machine.held_open && at_rest_and_locked(machine.model); }));
  BOOST_TEST(board.facts().underruns == 0);
}

BOOST_AUTO_TEST_CASE(answers_a_refused_write_with_a_lock_and_an_alarm) {
  Board board(PulseDevice::inherited);
  board.start(long_cut);
  board.await([](const DeviceModel& model) { return model.light_on(); });
  board.mounted().with([](auto& machine) {
    machine.model.inject(Refusal{DeviceCall::write, Error::io_error});
  });
  Board::await_text("ALARM:17");
  board.await(at_rest_and_locked);
}

// The opening sets the hardware's latch, so the rest of the job would run dark.
BOOST_AUTO_TEST_CASE(cancels_the_job_when_the_lid_is_open_for_less_than_a_sample) {
  Board board(PulseDevice::inherited);
  board.start(long_cut);
  board.await([](const DeviceModel& model) { return model.light_on(); });
  board.mounted().set_switches({.lid_closed = false});
  board.mounted().set_switches({});
  Board::await_text("lid opened - job canceled");
  board.await(at_rest_and_locked);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::sink
