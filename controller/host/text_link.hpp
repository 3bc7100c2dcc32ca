#pragma once

#include <string_view>

#include "sink/pulse/time.hpp"

namespace gfpulse::host {

// Carries text between the controller and one peer: the sender, or the client of the controller port.
class TextLink {
 public:
  TextLink() = default;
  TextLink(const TextLink&) = delete;
  TextLink& operator=(const TextLink&) = delete;
  virtual ~TextLink() = default;

  virtual void send(std::string_view text) = 0;

  // The controller has done all it can for now: what it said goes out, and its input may have room again.
  virtual void flush() = 0;

  // Sends what the reader takes within `patience`, and hangs up.
  virtual void drop(Duration patience) = 0;
};

}  // namespace gfpulse::host
