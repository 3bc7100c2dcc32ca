#include "bench/cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

namespace gfpulse::cli {
namespace {

constexpr std::chrono::milliseconds quiet_time{500};
constexpr std::chrono::milliseconds redraw_interval{100};
constexpr std::string_view erase_line = "\r\x1b[K";

}  // namespace

Progress::Progress(std::string activity)
    : activity_(std::move(activity)),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_(std::chrono::steady_clock::now() + quiet_time) {}

Progress::~Progress() {
  if (shown_) {
    std::fwrite(erase_line.data(), 1, erase_line.size(), stderr);
  }
}

void Progress::show(std::optional<double> fraction, std::string_view detail) {
  const std::string percent = fraction ? fmt::format("{:3.0f}%  ", *fraction * 100) : "";
  fmt::print(stderr, "{}{}  {}{}", erase_line, activity_, percent, detail);
  shown_ = true;
  next_ = std::chrono::steady_clock::now() + redraw_interval;
}

}  // namespace gfpulse::cli
