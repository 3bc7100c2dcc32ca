#include "controller/host/connection.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>

#include "controller/host/clock.hpp"

namespace gfpulse::host {
namespace {

using Wait = asio::posix::stream_descriptor::wait_type;

// Far more than the controller's input holds, so that it sees a flood as one.
constexpr std::size_t largest_intake = std::size_t{16} << 10;

constexpr Duration reader_patience = std::chrono::seconds(1);

// More than a full input buffer of the longest listings asks for.
constexpr std::size_t largest_backlog = std::size_t{4} << 20;

}  // namespace

Connection::Connection(asio::io_context& io, int socket, Listener listener)
    : socket_(io, socket), timer_(io), output_buffer_(socket), listener_(std::move(listener)) {
  socket_.native_non_blocking(true);
}

void Connection::await_input() {
  socket_.async_wait(Wait::wait_read, [self = shared_from_this()](std::error_code /*closed*/) {
    self->take_input();
    if (self->socket_.is_open()) {
      self->await_input();
    }
  });
}

bool Connection::take_input() {
  if (!socket_.is_open()) {
    return false;
  }
  std::array<char, largest_intake> bytes;
  const auto count = ::read(socket_.native_handle(), bytes.data(), bytes.size());
  if (count > 0) {
    listener_.on_bytes({bytes.data(), static_cast<std::size_t>(count)});
  } else if (count == 0 || errno != EAGAIN) {
    lose();
  }
  return count > 0;
}

void Connection::notice_hang_up() {
  const auto self = shared_from_this();  // The listener may let go of it.
  pollfd peer{.fd = socket_.native_handle(), .events = POLLRDHUP};
  if (::poll(&peer, 1, 0) == 1) {
    while (take_input()) {
    }
  }
}

void Connection::flush() {
  const OutputBuffer::Flushed flushed = output_buffer_.flush();
  if (flushed == OutputBuffer::Flushed::broken || output_buffer_.size() > largest_backlog) {
    give_up_after(Duration{});
  } else if (flushed != OutputBuffer::Flushed::all) {
    await_room();
    if (flushed == OutputBuffer::Flushed::some || give_up_at_ == never) {
      give_up_after(reader_patience);
    }
  } else {
    give_up_at_ = never;
  }
}

void Connection::await_room() {
  if (std::exchange(awaiting_room_, true)) {
    return;
  }
  socket_.async_wait(Wait::wait_write, [self = shared_from_this()](std::error_code /*closed*/) {
    self->awaiting_room_ = false;
    if (self->socket_.is_open()) {
      self->flush();
    }
  });
}

// From a handler even when it is due now, since `flush` runs among the controller's effects.
void Connection::give_up_after(Duration patience) {
  if (Clock::now() >= give_up_at_) {
    return;
  }
  give_up_at_ = Clock::now() + patience;
  timer_.expires_at(give_up_at_);
  timer_.async_wait([self = shared_from_this()](std::error_code /*moved*/) {
    if (self->socket_.is_open() && Clock::now() >= self->give_up_at_) {
      self->lose();
    }
  });
}

void Connection::lose() {
  close();
  listener_.on_gone();
}

void Connection::close(Duration patience) {
  if (!socket_.is_open()) {
    return;
  }
  output_buffer_.flush_within(patience);
  // Closing over unread input resets a TCP connection, and the peer may then lose our last words.
  ::shutdown(socket_.native_handle(), SHUT_WR);
  std::array<char, largest_intake> unread;
  ::recv(socket_.native_handle(), unread.data(), unread.size(), MSG_DONTWAIT);
  socket_.close();
  timer_.cancel();
}

}  // namespace gfpulse::host
