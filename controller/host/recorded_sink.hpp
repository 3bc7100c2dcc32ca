#pragma once

#include <memory>
#include <optional>
#include <string>

#include "controller/host/logger.hpp"
#include "controller/host/record_file.hpp"
#include "controller/host/setup.hpp"
#include "sink/tap.hpp"

namespace gfpulse::host {

// The sink that the environment chooses, and the files that record what it is sent.
class RecordedSink {
 public:
  RecordedSink(const Setup& setup, const Logger& log);

  sink::Sink& get() { return tap_; }

  std::optional<std::string> incomplete_record() const;

 private:
  sink::TapOptions tap_options(Duration write_stall);

  RecordFile dump_;
  RecordFile latch_log_;
  RecordFile attribute_log_;
  std::unique_ptr<sink::Sink> inner_;
  sink::Tap tap_;
};

}  // namespace gfpulse::host
