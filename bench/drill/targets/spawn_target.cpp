#include <fcntl.h>
#include <fmt/core.h>

#include <asio/local/stream_protocol.hpp>
#include <csignal>

#include "bench/drill/language/files.hpp"
#include "bench/drill/targets/report_listener.hpp"
#include "bench/drill/targets/wall_target.hpp"
#include "bench/sim/sender.hpp"
#include "controller/host/posix/files.hpp"
#include "controller/host/posix/process.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::drill {
namespace {

using controller::File;

// A file of lines, which outlives each process.
struct Sideband {
  Tail tail;
  sim::LineReader lines;
  std::string unread;

  void fetch() { unread = tail.read(); }
  template <class Take>
  void deliver(Take&& take) {
    lines.read(std::exchange(unread, {}), take);
  }
};

// It ends with the controller, so that none is left behind.
std::string homing_script(const sim::HomingCommand& command) {
  return fmt::format(
      "{}echo \"$$ $GFHOME_PARK_HALF_STEPS $GFHOME_DEADLINE $GF_REPORT_SECRET\" >>homing.log\n{}\nexit {}\n",
      command.ignores_sigterm ? "trap '' TERM\n" : "",
      command.takes ? fmt::format("sleep {:.3f}", to_seconds(*command.takes))
                    : "while kill -0 $PPID 2>/dev/null; do sleep 0.1; done",
      command.succeeds ? 0 : 2);
}

class SpawnTarget final : public WallTarget {
 public:
  SpawnTarget(sim::Observer& observer, const Drill& drill, std::string program, Duration patience);

  Duration patience() const override { return patience_; }
  bool still() const override { return !process_ || WallTarget::still(); }

  void start(const Variables& variables) override;
  std::optional<int> process_id() const override {
    return process_ ? std::optional(process_->id()) : std::nullopt;
  }
  void signal(Signal signal) override;
  void freeze(Duration duration) override;
  void write_file(File file, const std::optional<std::string>& text) override;
  std::optional<std::string> read_file(File file) override {
    return posix::read_file_if_present(folder_ / name_of(file));
  }
  void set_homing_command(const sim::HomingCommand& command) override {
    posix::replace_file(folder_ / "home.sh", homing_script(command));
  }

 private:
  Endpoint endpoint(Link link) override;
  bool may_yet_listen() const override { return process_.has_value(); }
  void look() override;
  void after_output() override;
  void note_homing(std::string_view line);
  posix::Environment environment(const Variables& variables) const;

  std::string program_;
  Duration patience_;
  bool has_switches_;
  posix::ScratchFolder folder_{"gfpulse-drill"};
  ReportListener reports_;

  // Bound and not listening: no one else is given this port, yet the controller can take it.
  asio::ip::tcp::socket reserved_port_;

  Sideband log_{Tail(folder_ / "log")};
  Sideband latch_{Tail(folder_ / "latch.log")};
  Sideband attributes_{Tail(folder_ / "attributes.log")};
  Sideband homing_{Tail(folder_ / "homing.log")};
  std::optional<int> homing_process_;

  Instant thaws_at_ = never;
  std::optional<posix::Process> process_;
};

SpawnTarget::SpawnTarget(sim::Observer& observer, const Drill& drill, std::string program, Duration patience)
    : WallTarget(observer),
      program_(std::move(program)),
      patience_(patience),
      has_switches_(drill.has_switches()),
      reports_(io(),
               [this](std::string_view report) {
                 look();
                 return this->observer().on_cooling_report(report);
               }),
      reserved_port_(io(), asio::ip::tcp::v4()) {
  reserved_port_.set_option(asio::socket_base::reuse_address(true));
  reserved_port_.bind({asio::ip::address_v4::loopback(), 0});
  set_homing_command({});
  write_file(File::config, "");
}

posix::Environment SpawnTarget::environment(const Variables& variables) const {
  posix::Environment environment = posix::current_environment();
  std::erase_if(environment, [](const auto& each) {
    return each.first.starts_with("GF") || each.first.starts_with("FFLOG");
  });
  const Variables ours{{"GFSINK_DUMP", folder_ / "dump.bin"},
                       {"GFSINK_LATCH_LOG", folder_ / "latch.log"},
                       {"GFSINK_ATTR_LOG", folder_ / "attributes.log"},
                       {"GF_VERDICT_FILE", folder_ / name_of(File::verdict)},
                       {"GF_SWITCH_FILE", has_switches_ ? folder_ / name_of(File::switches) : ""},
                       {"GF_SWITCH_DEV", folder_ / "no-switch-device"},
                       {"GF_LED_ROOT", folder_ / "no-leds"},
                       {"GF_STATE_DIR", folder_.path()},
                       {"GFHOME_CONF", folder_ / name_of(File::config)},
                       {"FFLOG_CONF", folder_ / name_of(File::config)},
                       {"FFLOG_SOCK", folder_ / "no-syslog"},
                       {"FFLOG_STDERR", "1"},
                       {"FORGECTRL_PORT", std::to_string(reports_.port())}};
  for (const Variables* layer : {&ours, &variables}) {
    for (const auto& [name, value] : *layer) {
      environment[name] = value;
    }
  }
  // No drill may turn a spawned controller loose on a real device.
  std::erase_if(environment, [](const auto& each) { return each.second.empty() || each.first == "GFSINK"; });
  return environment;
}

void SpawnTarget::start(const Variables& variables) {
  posix::remove_file(folder_ / "dump.bin");
  follow_dump(Tail(folder_ / "dump.bin"));
  const posix::Descriptor nothing = posix::open_file("/dev/null", O_RDONLY);
  const posix::Descriptor log = posix::open_file(folder_ / "log", O_WRONLY | O_CREAT | O_APPEND);
  try {
    process_.emplace(
        posix::Launch{.arguments = {program_, "-p", std::to_string(reserved_port_.local_endpoint().port())},
                      .environment = environment(variables),
                      .folder = folder_.path(),
                      .input = nothing.get(),
                      .output = log.get(),
                      .errors = log.get()});
  } catch (const std::system_error& error) {
    observer().on_exit(127);  // A shell's status for a program that it cannot run.
    throw Halt("precondition", error.what());
  }
}

void SpawnTarget::signal(Signal signal) {
  constexpr std::array numbers{SIGTERM, SIGINT, SIGKILL};
  if (process_) {
    process_->signal_group(numbers.at(static_cast<std::size_t>(signal)));
  }
}

void SpawnTarget::freeze(Duration duration) {
  if (process_) {
    process_->signal_group(SIGSTOP);
    thaws_at_ = now() + duration;
  }
}

void SpawnTarget::write_file(File file, const std::optional<std::string>& text) {
  // A later line wins, so a drill can still name a command of its own.
  constexpr std::string_view our_homing = "gfcloud_home_cmd = . ./home.sh\n";
  const std::filesystem::path path = folder_ / name_of(file);
  if (!text) {
    posix::remove_file(path);
  } else if (file == File::config && !text->starts_with(our_homing)) {
    posix::replace_file(path, std::string(our_homing) + *text);
  } else {
    posix::replace_file(path, *text);
  }
}

WallTarget::Endpoint SpawnTarget::endpoint(Link link) {
  if (link == Link::sender) {
    return reserved_port_.local_endpoint();
  }
  return asio::local::stream_protocol::endpoint((folder_ / "grbl.ctl").string());
}

void SpawnTarget::look() {
  // Effects are fetched before their causes and told after them.
  for (Sideband* sideband : {&homing_, &log_, &attributes_, &latch_}) {
    sideband->fetch();
  }
  latch_.deliver([this](std::string_view word) { observer().on_latch(word); });
  attributes_.deliver([this](std::string_view line) { observer().on_attribute(line); });
  read_dump();
  log_.deliver([this](std::string_view line) {
    constexpr std::string_view prefix = "grblhal: ";
    observer().on_log({.text = std::string(line.substr(line.starts_with(prefix) ? prefix.size() : 0))});
  });
  homing_.deliver([this](std::string_view line) { note_homing(line); });
  if (homing_process_ && ::kill(*homing_process_, 0) != 0) {
    homing_process_.reset();
    observer().on_homing_ended();
  }
}

void SpawnTarget::note_homing(std::string_view line) {
  std::vector<std::string_view> fields = text::split(line, ' ');
  fields.resize(4);
  homing_process_ = text::to_count(fields[0]);
  observer().on_homing_started(
      {.share = from_seconds(text::to_number(fields[2]).value_or(0)) - now().time_since_epoch(),
       .park_half_steps = static_cast<int>(text::to_number(fields[1]).value_or(0))},
      fields[3]);
}

void SpawnTarget::after_output() {
  if (process_ && now() >= thaws_at_) {
    thaws_at_ = never;
    process_->signal_group(SIGCONT);
  }
  if (const auto ending = process_ ? process_->ending() : std::nullopt) {
    drain();
    process_.reset();
    disconnect(Link::sender);
    disconnect(Link::port);
    observer().on_exit(ending->status.value_or(signalled_status + ending->signal.value_or(0)));
  }
}

}  // namespace

TargetKind spawn_target(const std::string& program, Duration patience) {
  return {~(can::model | can::virtual_time), [=](sim::Observer& observer, const Drill& drill) {
            return std::make_unique<SpawnTarget>(observer, drill, program, patience);
          }};
}

}  // namespace gfpulse::drill
