#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/drill/language/drill.hpp"
#include "bench/drill/record/sections.hpp"
#include "bench/drill/session/recorder.hpp"

namespace gfpulse::drill {

// One drill against one target: what steps act through, and what conditions look at. Whatever lets time pass
// may throw Halt.
class Session {
 public:
  Session(const Drill& drill, const TargetKind& kind);

  const Drill& drill() const { return drill_; }
  bool able(Abilities abilities) const { return (abilities_ & abilities) == abilities; }
  Target& target() { return *target_; }
  Journal& journal() { return recorder_.journal; }
  Follower& follower() { return recorder_.follower; }
  SenderEnd& sender() { return recorder_.sender; }
  PortEnd& port() { return recorder_.port; }
  CoolingEngine& cooling() { return recorder_.cooling; }
  Sections& section() { return sections_; }

  // Time. While it passes, queued lines are sent and verdicts are published.
  Instant now() const { return target_->now(); }
  void pass(Instant limit);
  void sleep(Duration duration);
  void await(const std::function<bool()>& done, Duration patience, std::string_view what);
  Observation observe(const Statement& statement);

  // Starts a process, whose stream is to be judged by this setup and timeline.
  void start(const checks::Setup& setup, const checks::Timeline& timeline);

  // The sender.
  void connect();
  void disconnect();
  void send_lines(std::span<const std::string> lines);  // Keeps views of them.
  void send_own_lines(std::vector<std::string> lines);  // Those that are not the drill's.
  void send_bytes(std::string_view bytes);
  const Status& status();  // Asks for a new one.
  Point position();        // The same, from the origin.
  Observation at_rest();

  // The controller port.
  void connect_port();
  void disconnect_port();
  void send_port(std::string_view bytes);
  void ask_port_state();

  // What one line of the drill leaves for a later one.
  Variables variables;
  int switch_bits = sim::lid_closed_bit;
  Point origin{};  // The drill's X0 Y0, in machine coordinates.
  Point remembered_position{};

 private:
  // On the wall clock, rest is a status that has stayed the same for a while.
  struct Rest {
    Point position;
    Instant since;
  };

  void serve();
  void require_sender();
  void hear_sender_out();
  void await_certainty();

  const Drill& drill_;
  Abilities abilities_;
  Recorder recorder_;
  std::unique_ptr<Target> target_;
  Sections sections_{recorder_.journal.record()};
  bool polled_ = false;  // The condition at hand has asked the controller, and must not do so without pause.
  std::optional<Rest> rest_;
  std::list<std::vector<std::string>> own_lines_;
};

}  // namespace gfpulse::drill
