#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "controller/host/posix/descriptor.hpp"

namespace gfpulse::posix {

using Environment = std::map<std::string, std::string, std::less<>>;

Environment current_environment();

struct Launch {
  std::vector<std::string> arguments;  // The first is the program, looked up in PATH if it has no slash.
  Environment environment = current_environment();
  std::filesystem::path folder;  // Empty for ours. A relative program is found from ours all the same.
  int input = STDIN_FILENO;
  int output = STDOUT_FILENO;
  int errors = STDERR_FILENO;
  std::vector<int> inherited;  // These stay open under their numbers. All others are closed.
};

// How a process ended: one of the two is set.
struct Ending {
  std::optional<int> status;
  std::optional<int> signal;

  bool succeeded() const { return status == 0; }
};

// A child in a process group of its own. It is killed if the thread that started it ends, and its whole
// group is killed when this object is destroyed.
class Process {
 public:
  // Throws std::system_error if the program cannot be run.
  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }

  // Becomes readable when the process ends.
  int descriptor() const { return watch_.get(); }

  void signal_group(int signal) const;

  // Waits up to `patience` for the end. The process is reaped only with this object, so that the number of
  // its group cannot pass to a stranger while we may still signal it.
  std::optional<Ending> ending(std::chrono::milliseconds patience = {}) const;

 private:
  void kill_and_reap() const;

  pid_t id_;
  Descriptor watch_;
};

}  // namespace gfpulse::posix
