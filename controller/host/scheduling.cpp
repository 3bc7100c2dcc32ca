#include "controller/host/scheduling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <vector>

namespace gfpulse::host {
namespace {

#ifdef __SANITIZE_THREAD__  // It keeps a megabyte of its own on each stack.
constexpr std::size_t stack_bytes = std::size_t{8} << 20;
#else
constexpr std::size_t stack_bytes = std::size_t{256} << 10;
#endif
constexpr sched_param feeder_priority{.sched_priority = 10};

// Not real-time: the producer also reads the network, and a flood must not starve the cooling service.
constexpr int producer_niceness = -10;

}  // namespace

void use_small_stacks() {
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, stack_bytes);
  ::pthread_setattr_default_np(&attributes);
  ::pthread_attr_destroy(&attributes);
}

void claim_priority(pthread_t feeder, const Logger& log) {
  std::vector<std::string_view> refused;
  if (::pthread_setschedparam(feeder, SCHED_FIFO, &feeder_priority) != 0) {
    refused.emplace_back("real-time priority");
  }
  // Without MCL_FUTURE, under which an allocation past the limit would fail. The board has no swap.
  if (::mlockall(MCL_CURRENT) != 0) {
    refused.emplace_back("locked memory");
  }
  // The homing command is not to inherit the niceness.
  const sched_param ordinary{};
  if (::sched_setscheduler(0, SCHED_OTHER | SCHED_RESET_ON_FORK, &ordinary) == 0) {
    ::setpriority(PRIO_PROCESS, 0, producer_niceness);
  }
  if (!refused.empty()) {
    log.write(LogLevel::notice,
              fmt::format("running without {}: not permitted", fmt::join(refused, " and ")));
  }
}

}  // namespace gfpulse::host
