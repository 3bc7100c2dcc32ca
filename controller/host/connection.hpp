#pragma once

#include <asio/posix/stream_descriptor.hpp>
#include <asio/steady_timer.hpp>
#include <functional>
#include <memory>
#include <string_view>

#include "controller/host/output_buffer.hpp"

namespace gfpulse::host {

// An accepted stream socket. A peer that stops reading is given up.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  struct Listener {
    std::function<void(std::string_view)> on_bytes;
    std::function<void()> on_gone;
  };

  // Takes the socket over, and tells the listener of it until `close`.
  Connection(asio::io_context& io, int socket, Listener listener);

  void start() { await_input(); }

  void send(std::string_view text) { output_buffer_.add(text); }
  void flush();

  // If the peer has hung up, tells the listener now, after the peer's last bytes.
  void notice_hang_up();

  // Sends what the peer takes within `patience`.
  void close(Duration patience = {});

 private:
  void await_input();
  bool take_input();
  void await_room();
  void give_up_after(Duration patience);
  void lose();

  asio::posix::stream_descriptor socket_;
  asio::steady_timer timer_;
  OutputBuffer output_buffer_;
  Listener listener_;
  bool awaiting_room_ = false;
  Instant give_up_at_ = never;
};

}  // namespace gfpulse::host
