#pragma once

#include <asio/io_context.hpp>
#include <functional>

#include "controller/interface/messages.hpp"

namespace gfpulse::host {

// What each part of the host is given: the one event loop, and the way to the controller. These calls
// carry out the controller's effects before they return, so they are for handlers, never for an effect.
struct Loop {
  asio::io_context& io;
  std::function<void(const controller::Event&)> deliver;

  // The same in two halves: bring the controller up to the clock, then give it an event at that very instant.
  std::function<void()> catch_up;
  std::function<void(const controller::Event&)> follow_up;
};

}  // namespace gfpulse::host
