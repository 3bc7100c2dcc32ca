#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace gfpulse::cli {

// A line on standard error that shows how far long work has come. It appears only on a terminal, after
// half a second, and is erased at the end.
class Progress {
 public:
  explicit Progress(std::string activity);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Whether it is time to call show().
  bool due() const { return on_terminal_ && std::chrono::steady_clock::now() >= next_; }
  void show(std::optional<double> fraction, std::string_view detail);

 private:
  std::string activity_;
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace gfpulse::cli
