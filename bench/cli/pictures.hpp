#pragma once

#include <optional>
#include <string>

#include "checks/result.hpp"
#include "checks/views/recorder.hpp"

namespace gfpulse::cli {

struct PictureOptions {
  std::string html;
  std::string png;
};

// Writes the files of --html and --png. Without either, it does nothing.
class Pictures {
 public:
  explicit Pictures(const PictureOptions& options) : options_(options) {}

  void begin(const checks::Setup& setup);
  void feed(pulse::Bytes bytes);

  // The page is written even if the stream never began, so that an earlier one cannot pass for this run's.
  void write(const checks::Suite& suite);

 private:
  const PictureOptions& options_;
  std::optional<views::Recorder> recorder_;
  std::string job_;
};

}  // namespace gfpulse::cli
