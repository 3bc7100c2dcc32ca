#include "controller/gcode/scan.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <functional>

#include "controller/gcode/commands.hpp"
#include "controller/text/characters.hpp"

namespace gfpulse::gcode {
namespace {

constexpr char ignored = 0;
constexpr char not_ascii = 1;

// What each byte reads as outside a comment. The realtime characters never reach a controller's interpreter,
// so they are ignored here too, and a job reads the same from a file as from a sender.
constexpr std::array<char, 256> readings = [] {
  std::array<char, 256> table{};
  for (unsigned char c = '!'; c < 0x80; ++c) {
    table[c] = text::to_upper(static_cast<char>(c));
  }
  std::fill(table.begin() + 0x80, table.end(), not_ascii);
  table['!'] = table['?'] = table['~'] = table[')'] = ignored;
  return table;
}();

constexpr char reading_of(char c) { return readings[static_cast<unsigned char>(c)]; }

std::optional<std::string_view> message_in(std::string_view comment) {
  constexpr std::string_view tag = "MSG,";
  if (!std::ranges::equal(comment.substr(0, tag.size()), tag, {}, reading_of)) {
    return std::nullopt;
  }
  return comment.substr(std::min(comment.find_first_not_of(' ', tag.size()), comment.size()));
}

// Room for the longest line and a closing NUL, so that the readers below need no end pointer.
using BareText = std::array<char, max_line_length + 1>;

// Copies the line in capitals, without its spaces and comments. It stops at a character that is not ASCII,
// and returns its offset: to pass over a typographic minus would be to cut on the wrong side.
std::optional<std::size_t> strip(std::string_view line, BareText& bare, Block& block) {
  std::optional<std::size_t> foreign;
  std::size_t size = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = reading_of(line[at]);
    if (c == ';') {
      break;
    }
    if (c == '(') [[unlikely]] {
      const std::size_t close = line.find(')', at);
      if (close == std::string_view::npos) {
        break;
      }
      if (!block.message) {
        block.message = message_in(line.substr(at + 1, close - at - 1));
      }
      at = close;
    } else if (c == not_ascii) [[unlikely]] {
      const std::size_t blank = text::leading_blank_bytes(line.substr(at));
      if (blank == 0) {
        foreign = at;
        break;
      }
      at += blank - 1;
    } else {
      bare[size] = c;
      size += c == ignored ? 0 : 1;
    }
  }
  bare[size] = '\0';
  return foreign;
}

// Up to this many digits make an integer that a double holds exactly, so one division rounds correctly.
constexpr std::size_t exact_digits = 15;
constexpr std::array<double, exact_digits + 1> powers_of_ten{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

std::size_t read_digits(const char*& at, std::uint64_t& digits) {
  const char* const first = at;
  for (; text::is_digit(*at); ++at) {
    digits = digits * 10 + static_cast<unsigned>(*at - '0');
  }
  return static_cast<std::size_t>(at - first);
}

// A sign, digits and a point. There is no exponent: E is a word of its own.
std::optional<double> read_number(const char*& at) {
  const bool negative = *at == '-';
  at += negative || *at == '+' ? 1 : 0;
  const char* const first = at;
  std::uint64_t digits = 0;
  const std::size_t whole = read_digits(at, digits);
  const std::size_t decimals = *at == '.' ? read_digits(++at, digits) : 0;
  if (whole + decimals == 0) {
    return std::nullopt;
  }
  double value = 0;
  if (whole + decimals <= exact_digits) [[likely]] {
    value = static_cast<double>(static_cast<std::int64_t>(digits)) / powers_of_ten[decimals];
  } else {
    std::from_chars(first, at, value);
  }
  return negative ? 0 - value : value;  // Not -value, which would make -0 of 0.
}

void add_value(char letter, double value, Block& block, Refusal& refusal) {
  const Letters bit = letter_bit(letter);
  if ((bit & letter_set("HLOT")) != 0) {
    refusal.require(value == std::floor(value) && (letter != 'L' || value >= 0), Error::not_an_integer,
                    "{} takes a whole number, not {}.", letter, value);
  }
  refusal.require(!block.has(letter), Error::repeated_word, "{} appears twice on the line.", letter);
  refusal.require(value >= 0 || (bit & letter_set("FHNOST")) == 0, Error::negative_value,
                  "{} cannot be negative.", letter);
  refusal.require(std::abs(value) <= max_word_value, Error::value_out_of_range,
                  "{}{} is beyond the limit of {:.0f}.", letter, value, max_word_value);
  block.add(letter, value);
}

void read_words(const char* at, PackageCodes package_codes, Block& block, Refusal& refusal) {
  while (*at != '\0' && !refusal.refused()) {
    const char letter = *at++;
    if (!text::is_capital(letter)) {
      refusal.require(letter != ',', Error::expected_letter,
                      "The line has a comma. Decimals need a point: X1.5, not X1,5.");
      refusal.require(false, letter == '$' ? Error::bad_number : Error::expected_letter,
                      "A word must begin with a letter, not {:?}.", letter);
      return;
    }
    const std::optional<double> value = read_number(at);
    if (!refusal.require(value.has_value(), Error::bad_number, "{} has no number after it.", letter)) {
      return;
    }
    if (letter == 'G' || letter == 'M') {
      add_command(letter, *value, package_codes, block, refusal);
    } else {
      add_value(letter, *value, block, refusal);
    }
  }
}

bool fits(std::string_view line) {
  return line.size() <= max_line_length ||
         static_cast<std::size_t>(std::ranges::count_if(line, text::is_ascii)) <= max_line_length;
}

}  // namespace

Block scan(std::string_view line, ScanOptions options, Refusal& refusal) {
  Block block;
  if (!refusal.require(fits(line), Error::line_too_long, "The line has more than {} characters.",
                       max_line_length)) {
    return block;
  }
  BareText bare;
  const std::optional<std::size_t> foreign = strip(line, bare, block);
  const bool deletable = bare[0] == '/';
  if (deletable && options.block_delete) {
    block.message.reset();
    return block;
  }
  if (foreign) {
    refusal.require(false, Error::expected_letter,
                    "Character {} is not ASCII, as all outside comments must be. If it is a dash, type -.",
                    std::ranges::count_if(line.substr(0, *foreign), std::not_fn(text::is_continuation)) + 1);
    return block;
  }
  const bool tape_mark = bare[0] == '%' && bare[1] == '\0';
  read_words(&bare[deletable || tape_mark ? 1 : 0], options.package_codes, block, refusal);
  return block;
}

}  // namespace gfpulse::gcode
