#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "bench/sim/sender.hpp"
#include "sink/pulse/axes.hpp"

namespace gfpulse::drill {

// In capitals, less comments, spaces and realtime characters.
std::string code_of(std::string_view text);

// Whether some G-code holds such a word, however it is spelled.
bool has_word(std::string_view text, char letter, std::initializer_list<double> values);

inline bool asks_for_laser(std::string_view text) { return has_word(text, 'M', {3, 4}); }

struct Status {
  std::string text;
  std::string state;  // With its substate: "Hold:0".
  Point position{};   // In machine coordinates.
  Point work_offset{};

  // "Hold" names each of its substates.
  bool is(std::string_view name) const {
    return state.starts_with(name) && (state.size() == name.size() || state[name.size()] == ':');
  }
  bool is_standing() const;

  // Takes in a report. Fields that it lacks stay as they were.
  void update(std::string_view report);
};

// The lines of one connection: those waiting for room, and those waiting for their answer.
class Conversation {
 public:
  static constexpr std::chrono::seconds patience{30};  // Of a `wait` that names no time.

  // Keeps a view of the line.
  void queue(std::string_view line) { queued_.push_back(line); }

  // Moves the next queued line into the output, if there is room for it.
  std::optional<std::string_view> admit();
  std::string take_output() { return std::exchange(sender_.output(), {}); }

  std::optional<text::Line> take_answered() { return sender_.take_answered(); }
  std::optional<std::string_view> oldest() const {
    return sender_.in_flight().empty() ? std::nullopt : std::optional(sender_.in_flight().front().text);
  }
  bool has_jog_in_flight() const;
  void drop_queued() { queued_.clear(); }

  std::size_t unanswered() const { return queued_.size() + sender_.in_flight().size(); }

 private:
  std::deque<std::string_view> queued_;
  sim::Sender sender_;
};

}  // namespace gfpulse::drill
