#include <fcntl.h>
#include <fmt/core.h>

#include <cstdlib>
#include <cstring>

#include "controller/host/flags.hpp"
#include "controller/host/host.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::host {
namespace {

// The supervisor knows these numbers.
enum ExitStatus { ended = 0, not_started = 1, record_incomplete = 2, cannot_listen = 251 };

// Started with one of them closed, we would give its number to the dump or the device, and print into that.
void occupy_standard_descriptors() {
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(standard, F_GETFD) < 0) {
      posix::checked(::open("/dev/null", O_RDWR), "/dev/null");
    }
  }
}

// Overwritten too, since /proc shows the environment as it was at the start.
void forget_secret() {
  if (char* secret = std::getenv(secret_variable)) {
    std::memset(secret, 0, std::strlen(secret));
    ::unsetenv(secret_variable);
  }
}

// A file that cannot be read is logged later, when the controller asks for it.
config::Config read_config(const std::optional<Path>& path) {
  try {
    return path ? config::parse_config(posix::read_file(*path, largest_file)).config : config::Config{};
  } catch (const std::system_error&) {
    return {};
  }
}

Setup read_setup(const Flags& flags) {
  const posix::Environment environment = posix::current_environment();
  forget_secret();
  Setup setup = make_setup(flags, environment, read_config(config_path(environment)));
  // Asked before we open anything, or a file of ours could pass for the pulse device.
  if (setup.pulse_descriptor && ::fcntl(*setup.pulse_descriptor, F_GETFL) < 0) {
    setup.warnings.emplace_back("GF_PULSE_FD is ignored: no such descriptor is open");
    setup.pulse_descriptor.reset();
  }
  return setup;
}

ExitStatus fail_with(std::string_view text, ExitStatus status) {
  std::fputs(fmt::format("gfcontroller: {}\n", text).c_str(), stderr);
  return status;
}

ExitStatus act_on(const Flags& flags) {
  if (flags.action != Flags::Action::run) {
    fmt::print("{}", flags.action == Flags::Action::help ? usage() : "gfcontroller " GFPULSE_VERSION "\n");
    return ended;
  }
  const Setup setup = read_setup(flags);
  const Logger log(setup.log, read_config(setup.log.config));
  log.write(LogLevel::info,
            fmt::format("gfcontroller {} starts on {} at {} ticks a second", GFPULSE_VERSION,
                        setup.device.value_or("the null sink").string(), setup.feeder.tick_rate.hertz));
  for (const std::string& warning : setup.warnings) {
    log.write(LogLevel::warning, warning);
  }
  run(setup, log);
  return ended;
}

ExitStatus run_program(std::span<char*> arguments) {
  try {
    occupy_standard_descriptors();
    return act_on(parse_flags(arguments));
  } catch (const UsageError& error) {
    return fail_with(fmt::format("{}\n\n{}", error.what(), usage()), not_started);
  } catch (const ListenError& error) {
    return fail_with(error.what(), cannot_listen);
  } catch (const RecordError& error) {
    return fail_with(error.what(), record_incomplete);
  } catch (const std::exception& error) {
    return fail_with(error.what(), not_started);
  }
}

}  // namespace
}  // namespace gfpulse::host

int main(int count, char** arguments) {
  return gfpulse::host::run_program({arguments, static_cast<std::size_t>(count)});
}
