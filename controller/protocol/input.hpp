#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "controller/gcode/comments.hpp"
#include "controller/gcode/dialect.hpp"
#include "controller/protocol/realtime.hpp"
#include "controller/protocol/web_guard.hpp"

namespace gfpulse::protocol {

// The receive buffer: splits a sender's bytes into realtime commands and lines.
class Input {
 public:
  static constexpr std::size_t capacity = 1023;

  explicit Input(bool console = false) : console_(console) {}

  // Consumes `bytes` up to and including the next realtime command, or all of them if there is none.
  [[nodiscard]] std::optional<Realtime> take(std::string_view& bytes);

  // The oldest whole line, without its line end; valid until the next call of this function. A line over
  // gcode::max_line_length is cut to one byte more than that, so that whoever reads it refuses it. Bytes of
  // comments that are not ASCII do not count.
  [[nodiscard]] std::optional<std::string_view> next_line();

  [[nodiscard]] bool has_line() const { return head_ != partial_; }
  [[nodiscard]] std::size_t room() const { return capacity - (tail_ - head_); }

  // Whether a line that is not empty is queued or partly received.
  [[nodiscard]] bool holds_text() const;

  // Marks the whole lines that are queued now, so that they can be told from those that come later.
  void mark_lines() { marked_bytes_ = partial_ - head_; }
  [[nodiscard]] bool next_line_marked() const { return marked_bytes_ > 0; }

  // Drops the queued lines. The partial one stays, or its rest would be read as a line of its own.
  void drop_whole_lines() {
    head_ = partial_;
    marked_bytes_ = 0;
  }

  // Drops the queued lines and the partial one.
  void clear();

  // Forgets everything about the last sender, and watches the new one's first bytes.
  void begin_connection();

 private:
  enum class Loss : std::uint8_t { none, too_long, overrun };  // What is wrong with the partial line.

  static constexpr std::size_t longest_kept = gcode::max_line_length + 1;
  static constexpr std::size_t most_uncounted = gcode::max_line_length;  // Further ones are dropped.

  void take_plain_run(std::string_view& bytes);
  std::optional<Realtime> take_byte(char byte);
  std::optional<Realtime> take_high_byte(char byte);
  std::optional<Realtime> append(char byte);
  std::optional<Realtime> end_line(char line_end);
  void erase_last();
  void drop_trailing_blank();
  [[nodiscard]] std::size_t counted_length() const { return tail_ - partial_ - uncounted_; }
  void note_uncounted(char byte);
  void make_space();

  // Whole lines, each ended by LF, lie from `head_` to `partial_`, and the partial line from there to
  // `tail_`.
  std::array<char, 4 * (capacity + 1)> buffer_{};
  std::size_t head_ = 0;
  std::size_t partial_ = 0;
  std::size_t tail_ = 0;
  std::size_t marked_bytes_ = 0;  // From `head_` on.
  std::size_t uncounted_ = 0;     // The partial line's bytes that are in comments and are not ASCII.
  std::array<char, longest_kept + most_uncounted> line_{};

  bool console_;
  char pairs_with_ = 0;  // The line end that would be the second half of the last one.
  gcode::Comment comment_ = gcode::Comment::none;
  int continuations_due_ = 0;  // Of the UTF-8 character under way, outside a comment.
  bool holds_c2_ = false;      // It began with 0xC2, which is not stored until the next byte is known.
  Loss loss_ = Loss::none;
  WebGuard web_guard_{WebGuard::Verdict::sender};
};

}  // namespace gfpulse::protocol
