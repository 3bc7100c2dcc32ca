#include "bench/speed/cost.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <stdexcept>

#include "controller/host/posix/files.hpp"
#include "controller/host/posix/process.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::speed {
namespace {

double milliseconds_of(timeval time) {
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

// Only the bare system call tells the usage of a child without reaping it.
rusage usage_of_ended(const posix::Process& process) {
  siginfo_t child{};
  rusage usage{};
  posix::checked(::syscall(SYS_waitid, P_PID, process.id(), &child, WEXITED | WNOWAIT, &usage), "wait");
  return usage;
}

}  // namespace

Cost cost_of(const Command& command, Failing failing) {
  const posix::Descriptor nowhere = posix::open_file("/dev/null", O_WRONLY);
  const auto start = std::chrono::steady_clock::now();
  const posix::Process process({.arguments = command, .output = nowhere.get(), .errors = nowhere.get()});
  const std::optional<posix::Ending> ending = process.ending(std::chrono::minutes(10));
  const Duration wall = std::chrono::steady_clock::now() - start;
  const int highest_status = failing == Failing::allowed ? 1 : 0;
  if (!ending || !ending->status || *ending->status > highest_status) {
    throw std::runtime_error(fmt::format("this failed: {}", fmt::join(command, " ")));
  }
  const rusage usage = usage_of_ended(process);
  return {.cpu_ms = milliseconds_of(usage.ru_utime) + milliseconds_of(usage.ru_stime),
          .wall_ms = to_seconds(wall) * 1e3,
          .peak_mb = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

std::vector<Cost> median_costs(const std::vector<Command>& commands, int rounds, Failing failing) {
  std::vector<std::vector<Cost>> runs(commands.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t index = 0; index < commands.size(); ++index) {
      runs[index].push_back(cost_of(commands[index], failing));
    }
  }
  std::vector<Cost> medians(commands.size());
  for (std::size_t index = 0; index < commands.size(); ++index) {
    for (const auto part : {&Cost::cpu_ms, &Cost::wall_ms, &Cost::peak_mb}) {
      std::vector<double> values(runs[index].size());
      std::ranges::transform(runs[index], values.begin(), part);
      medians[index].*part = median(values);
    }
  }
  return medians;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

}  // namespace gfpulse::speed
