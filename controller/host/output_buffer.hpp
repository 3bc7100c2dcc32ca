#pragma once

#include <string>
#include <string_view>

#include "sink/pulse/time.hpp"

namespace gfpulse::host {

// Output for a non-blocking descriptor, gathered so that many replies cost one system call.
class OutputBuffer {
 public:
  enum class Flushed { all, some, nothing, broken };

  explicit OutputBuffer(int descriptor) : descriptor_(descriptor) {}

  void add(std::string_view text) { waiting_ += text; }
  std::size_t size() const { return waiting_.size(); }

  // Writes what fits. What cannot ever be written is dropped.
  Flushed flush();

  // For the end of the process: waits up to `patience` for the reader to take it all.
  void flush_within(Duration patience);

 private:
  int descriptor_;
  std::string waiting_;
};

}  // namespace gfpulse::host
