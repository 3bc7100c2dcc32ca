#pragma once

#include <string_view>

#include "sink/pulse/time.hpp"

namespace gfpulse::host {

// Where the Grbl protocol is spoken: a TCP port, or standard input and output.
class SenderLink {
 public:
  SenderLink() = default;
  SenderLink(const SenderLink&) = delete;
  SenderLink& operator=(const SenderLink&) = delete;
  virtual ~SenderLink() = default;

  virtual void send(std::string_view text) = 0;

  // The controller has done all it can for now: what it said goes out, and its input may have room again.
  virtual void flush() = 0;

  // Sends what the reader takes within `patience`, and hangs up.
  virtual void drop(Duration patience) = 0;
};

}  // namespace gfpulse::host
