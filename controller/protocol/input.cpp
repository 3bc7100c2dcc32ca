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

// Senders take their realtime bytes from 0x80 upward, some for features that we lack, and may put one between
// any two bytes. So a lone byte below this is a command, even where Windows-1252 means a dash. From here on
// Latin-1 has signs that bear on a number: the soft hyphen, the middle dot, the fractions.
constexpr unsigned char first_lone_text_byte = 0xAD;

// Senders that encode all they send as UTF-8 put this before each realtime byte from 0x80 to 0x9F. With those
// it makes control codes, which no text holds, and with 0xA0 a no-break space.
constexpr char c2_byte = '\xC2';
constexpr bool c2_is_dropped_before(char byte) {
  return !text::is_ascii(byte) && static_cast<unsigned char>(byte) <= 0xA0;
}

// The bytes that are stored and mean nothing more, wherever they stand.
constexpr auto plain_bytes = [] {
  std::array<bool, 256> plain{};
  for (std::size_t byte = ' '; byte < delete_byte; ++byte) {
    plain[byte] = !realtime_commands[byte] && byte != '(' && byte != ')' && byte != ';';
  }
  return plain;
}();

}  // namespace

std::optional<Realtime> Input::take(std::string_view& bytes) {
  while (!bytes.empty() && web_guard_.verdict() != WebGuard::Verdict::web_client) {
    make_space();
    if (holds_c2_ && !c2_is_dropped_before(bytes.front())) {
      holds_c2_ = false;
      if (const auto overrun = append(c2_byte)) {
        return overrun;
      }
    }
    if (web_guard_.verdict() == WebGuard::Verdict::sender) {
      take_plain_run(bytes);
      if (bytes.empty()) {
        break;
      }
    } else if (web_guard_.see(bytes.front()) == WebGuard::Verdict::web_client) {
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
  head_ = partial_ = tail_ = marked_bytes_ = uncounted_ = 0;
  continuations_due_ = 0;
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
  web_guard_ = WebGuard(console_ ? WebGuard::Verdict::sender : WebGuard::Verdict::undecided);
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
    continuations_due_ = 0;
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
    continuations_due_ = 0;
    return append(byte);
  }
  return std::nullopt;
}

// Text is stored, so that outside a comment it gets its line refused, and none of its bytes acts.
std::optional<Realtime> Input::take_high_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  if (comment_ != Comment::none) {
    return uncounted_ < most_uncounted ? append(byte) : std::nullopt;
  }
  if (std::exchange(holds_c2_, false)) {
    continuations_due_ = 0;
    return byte == text::no_break_space.back() ? std::nullopt : realtime_commands[code];
  }
  if (!text::is_continuation(byte)) {
    const int length = std::countl_one(code);
    continuations_due_ = length <= 4 ? length - 1 : 0;
    holds_c2_ = byte == c2_byte;
    return holds_c2_ ? std::nullopt : append(byte);
  }
  if (continuations_due_ == 0) {
    return code < first_lone_text_byte ? realtime_commands[code] : append(byte);
  }
  --continuations_due_;
  const std::optional<Realtime> overrun = append(byte);
  drop_trailing_blank();
  return overrun;
}

// Drops a byte-order mark or no-break space that has just been stored, so that `$` commands never meet one.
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
    uncounted_ = 0;
    loss_ = Loss::overrun;
    return Realtime::overrun;
  } else {
    buffer_[tail_++] = byte;
    note_uncounted(byte);
  }
  return std::nullopt;
}

std::optional<Realtime> Input::end_line(char line_end) {
  if (std::exchange(pairs_with_, '\0') == line_end) {
    return std::nullopt;
  }
  pairs_with_ = line_end == '\n' ? '\r' : '\n';
  comment_ = Comment::none;
  uncounted_ = 0;
  continuations_due_ = 0;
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
  uncounted_ = 0;
  continuations_due_ = 0;
  for (std::size_t index = partial_; index < tail_; ++index) {
    comment_ = gcode::comment_after(buffer_[index], comment_);
    note_uncounted(buffer_[index]);
  }
}

void Input::note_uncounted(char byte) {
  if (comment_ != Comment::none && !text::is_ascii(byte)) {
    ++uncounted_;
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
