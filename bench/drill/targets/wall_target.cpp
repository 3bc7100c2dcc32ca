#include "bench/drill/targets/wall_target.hpp"

#include <netinet/tcp.h>

#include <algorithm>
#include <asio/executor_work_guard.hpp>
#include <asio/ip/tcp.hpp>

namespace gfpulse::drill {
namespace {

constexpr std::chrono::milliseconds round_period{10};
constexpr std::chrono::milliseconds shortest_stillness{150};
constexpr std::size_t most_heard_at_once = std::size_t{1} << 20;

}  // namespace

void WallTarget::pass(Instant limit) {
  for (const Link link : {Link::sender, Link::port}) {
    if (Wire* open = wire(link).get(); open != nullptr && !std::exchange(open->awaited, true)) {
      open->socket.async_wait(asio::socket_base::wait_read, [this, link](const asio::error_code& /*error*/) {
        if (wire(link)) {
          wire(link)->awaited = false;
        }
      });
    }
  }
  const auto keep_waiting = asio::make_work_guard(io_);
  io_.restart();
  io_.run_one_until(std::min(limit, next_round_));
  io_.poll();
  if (now() >= next_round_) {
    next_round_ = now() + round_period;
    ++round_;
  }
  drain();
  after_output();
}

void WallTarget::drain() {
  exchange(Link::sender);
  exchange(Link::port);
  look();
  hand_over(Link::sender);
  hand_over(Link::port);
}

void WallTarget::exchange(Link link) {
  Wire* const open = wire(link).get();
  if (open == nullptr) {
    return;
  }
  asio::error_code error;
  open->outbox.erase(0,
                     open->outbox.empty() ? 0 : open->socket.write_some(asio::buffer(open->outbox), error));
  std::array<char, 4096> buffer{};
  do {
    open->inbox.append(buffer.data(), open->socket.read_some(asio::buffer(buffer), error));
  } while (!error && open->inbox.size() < most_heard_at_once);
  open->closed = error && error != asio::error::would_block;
  if (link == Link::sender && !open->inbox.empty()) {
    // A controller without TCP_NODELAY says no more until this is acknowledged, and would starve meanwhile.
    const int on = 1;
    ::setsockopt(open->socket.native_handle(), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
  }
}

void WallTarget::hand_over(Link link) {
  if (!wire(link)) {
    return;
  }
  const std::string text = std::exchange(wire(link)->inbox, {});
  link == Link::sender ? hear(text) : observer_.on_port_output(text);
  if (wire(link)->closed) {
    wire(link).reset();
    link == Link::sender ? observer_.on_sender_dropped() : observer_.on_port_dropped();
  }
}

void WallTarget::read_dump() {
  last_look_ = now();
  const std::string text = dump_.read();
  if (!text.empty()) {
    last_growth_ = now();
    const pulse::Bytes bytes{reinterpret_cast<const pulse::Byte*>(text.data()), text.size()};
    observer_.on_written(bytes);
    observer_.on_bytes(bytes);
  }
}

bool WallTarget::still() const { return last_look_ - last_growth_ >= shortest_stillness; }

void WallTarget::connect(Link link) {
  const Endpoint where = endpoint(link);
  const std::unique_ptr<Wire> displaced = std::move(wire(link));  // It is for the controller to close.
  for (const Instant end = now() + patience();;) {
    auto fresh = std::make_unique<Wire>(Wire{asio::generic::stream_protocol::socket(io_)});
    const auto outcome = std::make_shared<std::optional<asio::error_code>>();
    fresh->socket.async_connect(where, [outcome](const asio::error_code& error) { *outcome = error; });
    io_.restart();
    while (!*outcome && io_.run_one_until(end) > 0) {
    }
    const asio::error_code error = outcome->value_or(asio::error::timed_out);
    if (!error) {
      fresh->socket.non_blocking(true);
      if (link == Link::sender) {
        fresh->socket.set_option(asio::ip::tcp::no_delay(true));
      }
      wire(link) = std::move(fresh);
      return;
    }
    pass(now() + round_period);
    if (!may_yet_listen() || now() >= end) {
      throw Halt(now() >= end ? "time-out" : "crash", "cannot connect to the controller: " + error.message());
    }
  }
}

void WallTarget::send(Link link, std::string_view bytes) {
  if (Wire* open = wire(link).get()) {
    asio::error_code error;  // A broken connection shows at the next read.
    open->outbox.append(bytes);
    open->outbox.erase(0, open->socket.write_some(asio::buffer(open->outbox), error));
  }
}

}  // namespace gfpulse::drill
