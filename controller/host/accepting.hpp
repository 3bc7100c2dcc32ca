#pragma once

#include <asio/steady_timer.hpp>
#include <chrono>
#include <memory>
#include <utility>

namespace gfpulse::host {

// Hands each accepted socket to `admit`, for as long as the loop runs.
template <class Acceptor, class Admit>
void keep_accepting(Acceptor& acceptor, Admit admit) {
  acceptor.async_accept([&acceptor, admit](std::error_code error, auto socket) {
    if (!error) {
      admit(std::move(socket));
      keep_accepting(acceptor, admit);
      return;
    }
    // Out of descriptors, most likely. Trying again at once would spin.
    const auto pause =
        std::make_shared<asio::steady_timer>(acceptor.get_executor(), std::chrono::milliseconds(100));
    pause->async_wait(
        [&acceptor, admit, pause](std::error_code /*never*/) { keep_accepting(acceptor, admit); });
  });
}

}  // namespace gfpulse::host
