#include "rig/rig.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <csignal>
#include <stdexcept>

#include "built_program.hpp"
#include "sink/pulse/byte.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::live {
namespace {

constexpr int new_file = O_WRONLY | O_CREAT | O_TRUNC;

int status_of(const posix::Process& process) {
  const std::optional<posix::Ending> ending = process.ending(patience);
  if (!ending || !ending->status) {
    throw std::runtime_error(ending ? "ended on signal " + std::to_string(*ending->signal) : "still running");
  }
  return *ending->status;
}

}  // namespace

Rig::Rig()
    : variables{{"PATH", "/usr/bin:/bin"},
                {"GF_STATE_DIR", folder.path()},
                {"GFHOME_CONF", folder / "conf"},
                {"GFSINK_DUMP", folder / "dump"},
                {"GFSINK_LATCH_LOG", folder / "latch"},
                {"FFLOG_STDERR", "1"},
                // The deepest queue, so that a busy test machine does not pass for a late producer.
                {"GFSINK_DEPTH_MS", "580"}} {}

void Rig::launch(const std::vector<std::string>& flags, int input, int output) {
  const posix::Descriptor nothing = posix::open_file("/dev/null", O_RDONLY);
  const posix::Descriptor printed = posix::open_file(folder / "output", new_file);
  const posix::Descriptor errors = posix::open_file(folder / "errors", O_RDWR | O_CREAT | O_TRUNC);
  std::vector<std::string> arguments{tests::built_program("gfcontroller")};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  process.emplace(posix::Launch{.arguments = arguments,
                                .environment = variables,
                                .folder = folder.path(),
                                .input = input < 0 ? nothing.get() : input,
                                .output = output < 0 ? printed.get() : output,
                                .errors = errors.get(),
                                .inherited = inherited});
}

Client Rig::start() {
  launch({"-p", std::to_string(port)});
  return connect();
}

Client Rig::connect() const {
  std::optional<Client> sender;
  if (!eventually([&] { return (sender = Client::to_port(port)) || process->ending(); }) || !sender) {
    throw std::runtime_error("the controller does not listen: " + text_of("errors"));
  }
  sender->await("GrblHAL");
  return std::move(*sender);
}

Client Rig::connect_port() const { return Client::to_path(folder / "grbl.ctl").value(); }

int Rig::exit_status() const { return status_of(*process); }

int Rig::stop() const {
  signal(SIGINT);
  return exit_status();
}

int Rig::gfpulse(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), tests::built_program("gfpulse"));
  const posix::Descriptor verdict = posix::open_file(folder / "verdict", new_file);
  return status_of(posix::Process(
      {.arguments = arguments, .folder = folder.path(), .output = verdict.get(), .errors = verdict.get()}));
}

std::string steps_of(std::string_view dump, Axis axis) {
  std::string steps;
  for (const char each : dump) {
    const auto byte = static_cast<pulse::Byte>(each);
    if (const int motion = pulse::motion_of(byte, axis)) {
      const std::string_view signs = pulse::fires(byte) ? "><" : "+-";
      steps += motion > 0 ? signs[0] : signs[1];
    }
  }
  return steps;
}

double seconds_now() { return to_seconds(Instant::clock::now().time_since_epoch()); }

// Stamped a moment ago, so that rounding cannot put it in the future.
std::string healthy_verdict(bool armed) {
  return fmt::format(R"({{"ts_mono":{:.3f},"fire_ok":true,"verdict":"OK","hold":false,)"
                     R"("resume_ok":true,"armed":{}}})",
                     seconds_now() - 0.001, armed);
}

}  // namespace gfpulse::live
