#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "controller/text/lines.hpp"

// The sender's side of the Grbl protocol, without I/O.
namespace gfpulse::sim {

// Counts characters, so that the lines awaiting an answer never overrun the controller's input.
class Sender {
 public:
  static constexpr std::size_t window = 1023;

  // Line ends count. More than a whole window may go only when nothing else is in flight.
  bool has_room(std::size_t bytes) const { return bytes_in_flight_ + bytes <= window || in_flight_.empty(); }

  // Keeps a view of the line until it is answered.
  void add(const text::Line& line) { add(line, line.text); }

  // Transmits `text`, which is no longer than the line, in its place.
  void add(const text::Line& line, std::string_view text) {
    bytes_in_flight_ += line.text.size() + 1;
    in_flight_.push_back(line);
    output_.append(text).push_back('\n');
  }

  // What has been added and is still to be transmitted. The caller removes what it transmits.
  std::string& output() { return output_; }

  // An `ok` or an `error:N` has come. Returns the line that it answers.
  std::optional<text::Line> take_answered() {
    if (in_flight_.empty()) {
      return std::nullopt;
    }
    const text::Line line = in_flight_.front();
    in_flight_.pop_front();
    bytes_in_flight_ -= line.text.size() + 1;
    return line;
  }

  const std::deque<text::Line>& in_flight() const { return in_flight_; }

 private:
  std::deque<text::Line> in_flight_;
  std::size_t bytes_in_flight_ = 0;
  std::string output_;
};

// Puts lines together from text that arrives in pieces.
class LineReader {
 public:
  // Calls `take` with each line that `text` completes, less its LF or CR LF.
  template <class Take>
  void read(std::string_view text, Take&& take) {
    for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
      std::string_view line = text.substr(0, end);
      text.remove_prefix(end + 1);
      if (!partial_.empty()) {
        line = partial_.append(line);
      }
      if (line.ends_with('\r')) {
        line.remove_suffix(1);
      }
      take(line);
      partial_.clear();
    }
    partial_.append(text);
  }

  bool between_lines() const { return partial_.empty(); }

 private:
  std::string partial_;
};

}  // namespace gfpulse::sim
