#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "bench/drill/drill.hpp"
#include "bench/drill/recorder.hpp"
#include "bench/drill/trace.hpp"

namespace gfpulse::drill {

// One drill against one target: what steps act through, and what conditions look at. Whatever lets time pass
// may throw Halt.
class Session {
 public:
  Session(const Drill& drill, const TargetKind& kind);

  Target& target() { return *target_; }
  Recorder& heard() { return recorder_; }
  bool able(Abilities abilities) const { return (abilities_ & abilities) == abilities; }

  // Time. While it passes, queued lines are sent and verdicts are published.
  Instant now() const { return target_->now(); }
  void pass(Instant limit);
  void sleep(Duration duration);
  void await(const std::function<bool()>& done, Duration patience, std::string_view what);
  Observation observe(const Statement& statement);
  void pace_polling() { polling_ = true; }  // The condition at hand asks the controller at each look.

  // The process.
  void start();
  void signal(Signal signal);
  void await_exit();
  void finish();   // Leaves the target as a drill should.
  void abandon();  // After a Halt: stops whatever still moves, and never throws one.
  Variables variables;
  void write_file(controller::File file, const std::optional<std::string>& text);

  // The sender.
  void connect();
  void disconnect();
  void send_lines(std::span<const std::string> lines);  // Keeps views of them.
  void send_bytes(std::string_view bytes);
  const Status& status();  // Asks for a new one.
  Point position();        // The same, from the drill's origin.
  const Point& origin() const { return origin_; }
  Observation at_rest();

  // The controller port.
  void connect_port();
  void send_port(std::string_view bytes);

  void move_switch(int bit, bool set, std::string_view instruction);

  // What a condition sees: its section, or with `overall` the whole drill. The stream is this process's.
  void begin_section(const std::string& name);
  std::span<Event> events();
  View view();
  pulse::Bytes section_bytes();
  pulse::Bytes stream_of_section(const std::string& name) const;

  Point remembered_position{};

 private:
  struct Section {
    std::string name;
    std::size_t first_event = 0;
    std::size_t life = 0;
    std::size_t first_byte = 0;
    std::size_t first_stand = 0;
  };

  Section section_in_view() const;
  void serve();
  void require_sender();
  void hear_sender_out();
  void let_dust_settle();
  void take_over_machine();
  void hand_back_machine();

  const Drill& drill_;
  Abilities abilities_;
  Recorder recorder_;
  std::unique_ptr<Target> target_;

  std::vector<Section> sections_{{"main"}};
  Trace trace_;
  bool overall_ = false;
  bool polling_ = false;
  bool exit_awaited_ = false;
  int switches_ = sim::lid_closed_bit;
  Point origin_{};

  // On the wall clock, rest is a status that has stayed the same for a while.
  Point resting_at_{};
  Instant resting_since_ = never;
};

}  // namespace gfpulse::drill
