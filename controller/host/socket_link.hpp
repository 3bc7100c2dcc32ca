#pragma once

#include <asio/steady_timer.hpp>
#include <chrono>
#include <memory>
#include <string_view>
#include <utility>

#include "controller/host/connection.hpp"
#include "controller/host/loop.hpp"
#include "controller/host/text_link.hpp"

namespace gfpulse::host {

// Serves one accepted socket at a time. `Bytes` and `Gone` are the events that tell the controller of it.
template <class Bytes, class Gone>
class SocketLink : public TextLink {
 public:
  void send(std::string_view text) override {
    if (peer_) {
      peer_->send(text);
    }
  }

  void flush() override {
    if (peer_) {
      peer_->flush();
    }
  }

  void drop(Duration patience) override {
    if (peer_) {
      std::exchange(peer_, nullptr)->close(patience);
    }
  }

 protected:
  // Takes the socket over, in place of any other.
  void serve(Loop& loop, int socket) {
    drop({});
    const auto on_bytes = [&loop](std::string_view bytes) { loop.deliver(Bytes{bytes}); };
    const auto on_gone = [this, &loop] {
      peer_.reset();
      loop.deliver(Gone{});
    };
    peer_ = std::make_shared<Connection>(loop.io, socket, Connection::Listener{on_bytes, on_gone});
    peer_->start();
  }

  // A peer that has hung up is first heard out, and then no longer counts.
  bool is_taken() {
    if (peer_) {
      peer_->notice_hang_up();
    }
    return peer_ != nullptr;
  }

 private:
  std::shared_ptr<Connection> peer_;
};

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
