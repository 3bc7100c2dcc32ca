#include "controller/protocol/input.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "controller/text/characters.hpp"

namespace gfpulse::protocol {
namespace {

using gcode::Comment;

constexpr unsigned char quit_byte = 0x06;
constexpr unsigned char delete_byte = 0x7F;

// Senders that encode all they send as UTF-8 put this before each realtime byte from 0x80 to 0x9F. With those
// it makes control codes, which no text holds.
constexpr char c2_byte = '\xC2';
constexpr bool c2_is_dropped_before(char byte) {
  return !text::is_ascii(byte) && static_cast<unsigned char>(byte) <= 0xA0;
}

constexpr auto realtime_commands = [] {
  using enum Realtime;
  std::array<std::optional<Realtime>, 256> commands{};
  const auto assign = [&](std::size_t byte, std::initializer_list<Realtime> run) {
    for (const Realtime command : run) {
      commands[byte++] = std::optional(command);
    }
  };
  assign(0x18, {reset, stop});
  assign('?', {status});
  assign('~', {cycle_start});
  assign('!', {feed_hold});
  assign(0x80, {status, cycle_start, feed_hold, parser_state});
  assign(0x85, {jog_cancel});
  assign(0x87, {full_status, toggle_optional_stop, toggle_single_block});
  assign(0x90, {feed_100, feed_up_10, feed_down_10, feed_up_1, feed_down_1, rapid_100, rapid_50, rapid_25});
  assign(0x99, {power_100, power_up_10, power_down_10, power_up_1, power_down_1, toggle_spindle_stop});
  assign(0xA0, {toggle_flood});
  return commands;
}();

// The bytes that are stored and mean nothing more, wherever they stand.
constexpr auto plain_bytes = [] {
  std::array<bool, 256> plain{};
  for (std::size_t byte = ' '; byte < delete_byte; ++byte) {
    plain[byte] = !realtime_commands[byte] && byte != '(' && byte != ')' && byte != ';';
  }
  return plain;
}();

// A web page can make a browser send these to any port, with text of the page's choice behind them. None
// holds a realtime byte or a line end, and none is G-code. The last opens a TLS handshake.
constexpr auto web_openings =
    std::to_array<std::string_view>({"GET ", "HEAD ", "POST ", "PUT ", "DELETE ", "OPTIONS ", "PATCH ",
                                     "CONNECT ", "TRACE ", "PRI ", "\x16\x03"});

}  // namespace

std::optional<Realtime> Input::take(std::string_view& bytes) {
  while (!bytes.empty() && guard_ != Guard::refused) {
    make_space();
    if (holds_c2_ && !c2_is_dropped_before(bytes.front())) {
      holds_c2_ = false;
      if (const auto overrun = append(c2_byte)) {
        return overrun;
      }
    }
    if (guard_ == Guard::passed) {
      take_plain_run(bytes);
      if (bytes.empty()) {
        break;
      }
    } else if (opens_web_request(bytes.front())) {
      clear();
      bytes = {};
      return Realtime::http_request;
    }
    const char byte = bytes.front();
    bytes.remove_prefix(1);
    if (const auto command = take_byte(byte)) {
      return command;
    }
  }
  bytes = {};
  return std::nullopt;
}

std::optional<std::string_view> Input::next_line() {
  if (!has_line()) {
    return std::nullopt;
  }
  const std::size_t length =
      std::min(std::string_view(&buffer_[head_], partial_ - head_).find('\n'), line_.size());
  std::memcpy(line_.data(), &buffer_[head_], length);
  head_ += length + 1;
  marked_bytes_ -= std::min(marked_bytes_, length + 1);
  return std::string_view(line_.data(), length);
}

bool Input::holds_text() const {
  return std::string_view(&buffer_[head_], tail_ - head_).find_first_not_of('\n') != std::string_view::npos;
}

void Input::clear() {
  head_ = partial_ = tail_ = marked_bytes_ = accents_ = 0;
  bytes_owed_ = 0;
  holds_c2_ = false;
  if (loss_ != Loss::overrun) {
    loss_ = Loss::none;
    comment_ = Comment::none;
  }
}

void Input::begin_connection() {
  loss_ = Loss::none;
  clear();
  pairs_with_ = 0;
  guard_ = console_ ? Guard::passed : Guard::watching;
  opening_.clear();
}

bool Input::opens_web_request(char byte) {
  opening_ += byte;
  const auto* const match =
      std::ranges::find_if(web_openings, [&](std::string_view known) { return known.starts_with(opening_); });
  if (match == web_openings.end()) {
    guard_ = Guard::passed;
  } else if (*match == opening_) {
    guard_ = Guard::refused;
  }
  return guard_ == Guard::refused;
}

// The fast way in for most bytes. It stops wherever `take_byte` has something to decide.
void Input::take_plain_run(std::string_view& bytes) {
  if (loss_ != Loss::none) {
    return;
  }
  const std::size_t most = std::min({bytes.size(), room(), longest_kept - counted_length()});
  const char* const from = bytes.data();
  char* const to = &buffer_[tail_];
  std::size_t count = 0;
  for (; count < most && plain_bytes[static_cast<unsigned char>(from[count])]; ++count) {
    to[count] = from[count];
  }
  if (count > 0) {
    tail_ += count;
    pairs_with_ = 0;
    bytes_owed_ = 0;
    bytes.remove_prefix(count);
  }
}

std::optional<Realtime> Input::take_byte(char byte) {
  if (byte == '\n' || byte == '\r') {
    return end_line(byte);
  }
  if (!text::is_ascii(byte)) {
    return take_high_byte(byte);
  }
  const auto code = static_cast<unsigned char>(byte);
  if (const auto command = realtime_commands[code]) {
    if (command == Realtime::reset) {
      loss_ = Loss::none;  // A sender that resets will not finish the line that overran.
    }
    return command;
  }
  if (code == quit_byte && console_) {
    return Realtime::quit;
  }
  if (byte == '\b' || code == delete_byte) {
    erase_last();
  } else if (byte == '\t' || code >= ' ') {
    bytes_owed_ = 0;
    return append(byte);
  }
  return std::nullopt;
}

// Text is stored, so that outside a comment it gets its line refused, and none of its bytes acts.
std::optional<Realtime> Input::take_high_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  if (comment_ != Comment::none) {
    return accents_ < most_accents ? append(byte) : std::nullopt;
  }
  if (std::exchange(holds_c2_, false)) {
    bytes_owed_ = 0;
    return byte == text::no_break_space.back() ? std::nullopt : realtime_commands[code];
  }
  if (!text::is_continuation(byte)) {
    const int length = std::countl_one(code);
    bytes_owed_ = length <= 4 ? length - 1 : 0;
    holds_c2_ = byte == c2_byte;
    return holds_c2_ ? std::nullopt : append(byte);
  }
  if (bytes_owed_ == 0) {
    return realtime_commands[code];
  }
  --bytes_owed_;
  const std::optional<Realtime> overrun = append(byte);
  drop_trailing_blank();
  return overrun;
}

// So that `$` commands need not know of them.
void Input::drop_trailing_blank() {
  for (const std::string_view blank : {text::byte_order_mark, text::no_break_space}) {
    if (loss_ == Loss::none && std::string_view(&buffer_[partial_], tail_ - partial_).ends_with(blank)) {
      tail_ -= blank.size();
      return;
    }
  }
}

std::optional<Realtime> Input::append(char byte) {
  pairs_with_ = 0;
  comment_ = gcode::comment_after(byte, comment_);
  if (loss_ != Loss::none) {
    return std::nullopt;
  }
  if (counted_length() == longest_kept) {
    loss_ = Loss::too_long;
  } else if (room() == 0) {
    tail_ = partial_;
    accents_ = 0;
    loss_ = Loss::overrun;
    return Realtime::overrun;
  } else {
    buffer_[tail_++] = byte;
    count_accent(byte);
  }
  return std::nullopt;
}

std::optional<Realtime> Input::end_line(char line_end) {
  if (std::exchange(pairs_with_, '\0') == line_end) {
    return std::nullopt;
  }
  pairs_with_ = line_end == '\n' ? '\r' : '\n';
  comment_ = Comment::none;
  accents_ = 0;
  bytes_owed_ = 0;
  if (std::exchange(loss_, Loss::none) == Loss::overrun) {
    return std::nullopt;
  }
  if (room() == 0) {
    tail_ = partial_;
    return Realtime::overrun;
  }
  buffer_[tail_++] = '\n';
  partial_ = tail_;
  return std::nullopt;
}

// Backspace at a terminal. Ignoring it would run X19 where the typist sees X1.
void Input::erase_last() {
  if (loss_ != Loss::none || tail_ == partial_) {
    return;
  }
  --tail_;
  comment_ = Comment::none;
  accents_ = 0;
  bytes_owed_ = 0;
  for (std::size_t index = partial_; index < tail_; ++index) {
    comment_ = gcode::comment_after(buffer_[index], comment_);
    count_accent(buffer_[index]);
  }
}

void Input::count_accent(char byte) {
  if (comment_ != Comment::none && !text::is_ascii(byte)) {
    ++accents_;
  }
}

// Leaves room for a full buffer behind `head_`, by moving what is held to the front now and then.
void Input::make_space() {
  if (head_ + capacity >= buffer_.size()) {
    std::memmove(buffer_.data(), &buffer_[head_], tail_ - head_);
    partial_ -= head_;
    tail_ -= head_;
    head_ = 0;
  }
}

}  // namespace gfpulse::protocol
