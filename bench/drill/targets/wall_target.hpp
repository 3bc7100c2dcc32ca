#pragma once

#include <array>
#include <asio/generic/stream_protocol.hpp>
#include <asio/io_context.hpp>
#include <string>

#include "bench/drill/targets/tail.hpp"
#include "bench/drill/targets/target.hpp"

namespace gfpulse::drill {

// What the targets on the wall clock share: two sockets, and a dump that is looked at now and then.
class WallTarget : public Target {
 public:
  using Endpoint = asio::generic::stream_protocol::endpoint;

  Instant now() const override { return std::chrono::steady_clock::now(); }
  void pass(Instant limit) override;
  bool still() const override;
  std::int64_t round() const override { return round_; }

  void connect(Link link) override;
  void disconnect(Link link) override { wire(link).reset(); }
  void send(Link link, std::string_view bytes) override;

 protected:
  explicit WallTarget(sim::Observer& observer) : observer_(observer) {}

  virtual Endpoint endpoint(Link link) = 0;
  // Whether a refused connection is worth another try.
  virtual bool may_yet_listen() const { return false; }
  // Tells the observer what is new in the files. It comes before whatever the sockets brought meanwhile, so
  // that a message never overtakes what caused it.
  virtual void look() { read_dump(); }
  virtual void after_output() {}
  virtual void hear(std::string_view text) { observer_.on_output(text); }

  void follow_dump(Tail dump) { dump_ = std::move(dump); }
  void read_dump();
  // Takes what is left in the sockets, without waiting.
  void drain();

  sim::Observer& observer() const { return observer_; }
  asio::io_context& io() { return io_; }

 private:
  struct Wire {
    asio::generic::stream_protocol::socket socket;
    std::string inbox;
    std::string outbox;
    bool awaited = false;
    bool closed = false;
  };

  std::unique_ptr<Wire>& wire(Link link) { return wires_.at(static_cast<std::size_t>(link)); }
  void exchange(Link link);
  void hand_over(Link link);

  sim::Observer& observer_;
  asio::io_context io_{1};
  std::array<std::unique_ptr<Wire>, 2> wires_;
  Tail dump_;
  Instant last_growth_{};
  Instant last_look_{};
  Instant next_round_{};
  std::int64_t round_ = 0;
};

}  // namespace gfpulse::drill
