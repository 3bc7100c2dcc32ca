#include "bench/drill/language/form.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "bench/drill/language/files.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::drill {
namespace {

using Value = std::optional<Arguments::Value>;

constexpr double longest_time_s = 24 * 3600;
constexpr int largest_count = 100'000;

std::string unescaped(std::string_view text) {
  constexpr std::string_view letters = "nrt\\\"";
  constexpr std::string_view meanings = "\n\r\t\\\"";
  std::string bytes;
  for (auto slash = text.find('\\'); slash != std::string_view::npos; slash = text.find('\\')) {
    bytes.append(text.substr(0, slash));
    const std::string_view code = text.substr(slash + 1, 3);
    const auto byte = code.size() == 3 && code[0] == 'x' ? text::to_count(code.substr(1), 16) : std::nullopt;
    if (!code.empty() && letters.find(code[0]) != std::string_view::npos) {
      bytes.push_back(meanings[letters.find(code[0])]);
      text.remove_prefix(slash + 2);
    } else if (byte) {
      bytes.push_back(static_cast<char>(*byte));
      text.remove_prefix(slash + 4);
    } else {
      throw std::invalid_argument(R"(a backslash must begin \n, \r, \t, \\, \" or \xNN)");
    }
  }
  return bytes.append(text);
}

// The functions below take their words off the front. A placeholder's reader is given at least one.

std::string_view take_word(Words& words) {
  const std::string_view word = words.front();
  words = words.subspan(1);
  return word;
}

bool take_if(Words& words, std::string_view word) {
  const bool found = !words.empty() && words.front() == word;
  words = words.subspan(found ? 1 : 0);
  return found;
}

std::string_view take_rest(Words& words) {
  const std::string_view rest{words.front().begin(), words.back().end()};
  words = {};
  return rest;
}

std::optional<double> take_number(Words& words) {
  return words.empty() ? std::nullopt : text::to_number(take_word(words));
}

std::optional<double> take_seconds(Words& words) {
  const std::string_view word = words.empty() ? "" : take_word(words);
  if (!word.ends_with('s')) {
    return std::nullopt;
  }
  const bool milli = word.ends_with("ms");
  const double number = text::to_number(word.substr(0, word.size() - (milli ? 2 : 1))).value_or(-1);
  const double seconds = milli ? number / 1000 : number;
  return seconds >= 0 && seconds <= longest_time_s ? std::optional(seconds) : std::nullopt;
}

Value read_range(Words& words, std::optional<double> (*take)(Words&)) {
  if (take_if(words, "at")) {
    const bool least = take_if(words, "least");
    const auto bound = least || take_if(words, "most") ? take(words) : std::nullopt;
    if (!bound) {
      return std::nullopt;
    }
    return least ? Range{.low = *bound} : Range{.high = *bound};
  }
  const auto first = take(words);
  const bool around = take_if(words, "+-");
  const auto second = around || take_if(words, "to") ? take(words) : first;
  if (!first || !second) {
    return std::nullopt;
  }
  const Range range = around ? Range{*first - *second, *first + *second} : Range{*first, *second};
  return range.low <= range.high ? Value(range) : std::nullopt;
}

Value read_count(Words& words) {
  const auto count = text::to_count(take_word(words));
  return count && *count <= largest_count ? Value(static_cast<double>(*count)) : std::nullopt;
}

Value read_time(Words& words) {
  const auto seconds = take_seconds(words);
  return seconds ? Value(Duration(std::llround(*seconds * 1e9))) : std::nullopt;
}

std::string take_text(Words& words) {
  const std::string_view word = take_word(words);
  if (!word.starts_with('"')) {
    return unescaped(word);
  }
  if (word.size() < 2 || !word.ends_with('"')) {
    throw std::invalid_argument("a quotation is not closed");
  }
  return unescaped(word.substr(1, word.size() - 2));
}

// Text to look for. One that fits everything would assert nothing.
std::string take_pattern(Words& words) {
  std::string pattern = take_text(words);
  if (matches(pattern, "") && matches(pattern, "\n")) {
    throw std::invalid_argument("this pattern fits any text, so it asserts nothing");
  }
  return pattern;
}

Value read_texts(Words& words) {
  std::vector<std::string> texts;
  while (!words.empty()) {
    texts.push_back(take_text(words));
  }
  return texts;
}

Value read_lines(Words& words) {
  std::vector<std::string> lines;
  std::string_view rest = take_rest(words);
  for (auto slash = rest.find(" / "); slash != std::string_view::npos; slash = rest.find(" / ")) {
    lines.push_back(unescaped(rest.substr(0, slash)));
    rest.remove_prefix(slash + 3);
  }
  lines.push_back(unescaped(rest));
  for (std::string& line : lines) {
    if (line.find_first_of("\r\n") != std::string::npos) {
      throw std::invalid_argument("a counted line cannot hold a line end: use `type`");
    }
    if (line == R"("")") {
      line.clear();
    }
  }
  return lines;
}

Value read_where(Words& words) {
  Where where;
  for (const Axis axis : all_axes) {
    if (!words.empty() && words.front().starts_with(axis_letters[axis])) {
      where[axis] = text::to_number(take_word(words).substr(1));
      if (!where[axis]) {
        return std::nullopt;
      }
    }
  }
  return where != Where{} ? Value(where) : std::nullopt;
}

Value read_point(Words& words) {
  const Value value = read_where(words);
  const Where where = value ? std::get<Where>(*value) : Where{};
  return where[x_axis] && where[y_axis] && !where[z_axis] ? value : std::nullopt;
}

Value read_event(Words& words) {
  const auto* channel = std::ranges::find(channels, take_word(words), &ChannelEntry::name);
  if (channel == channels.end() || words.empty()) {
    return std::nullopt;
  }
  return EventPattern{static_cast<Channel>(channel - channels.begin()), take_pattern(words)};
}

Value read_file_name(Words& words) {
  const auto* name = std::ranges::find(file_names, take_word(words));
  return name != file_names.end() ? Value(static_cast<controller::File>(name - file_names.begin()))
                                  : std::nullopt;
}

struct Placeholder {
  std::string_view name;
  Value (*read)(Words&);
};

constexpr std::array<Placeholder, 15> placeholders{{
    {"<number>", [](Words& words) { return Value(take_number(words)); }},
    {"<count>", read_count},
    {"<time>", read_time},
    {"<range>", [](Words& words) { return read_range(words, take_number); }},
    {"<times>", [](Words& words) { return read_range(words, take_seconds); }},
    {"<text>", [](Words& words) { return Value(take_text(words)); }},
    {"<pattern>", [](Words& words) { return Value(take_pattern(words)); }},
    {"<texts>", read_texts},
    {"<rest>", [](Words& words) { return Value(unescaped(take_rest(words))); }},
    {"<lines>", read_lines},
    {"<axes>", read_where},
    {"<point>", read_point},
    {"<event>", read_event},
    {"<file>", read_file_name},
    {"<fault>", [](Words& words) { return Value(sink::parse_fault(take_rest(words))); }},
}};

Value read_choice(std::string_view choices, Words& words) {
  const std::vector<std::string_view> options = text::split(choices, '|');
  const auto chosen = std::ranges::find(options, take_word(words));
  if (chosen == options.end()) {
    return std::nullopt;
  }
  return Choice{static_cast<std::size_t>(chosen - options.begin()), std::string(*chosen)};
}

bool read_part(std::string_view part, Words& words, Arguments& arguments) {
  Value value;
  if (part.starts_with('<')) {
    value = std::ranges::find(placeholders, part, &Placeholder::name)->read(words);
  } else if (part.find('|') != std::string_view::npos) {
    value = read_choice(part, words);
  } else {
    return take_if(words, part);
  }
  if (value) {
    arguments.values.push_back(std::move(*value));
  }
  return value.has_value();
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = text::trimmed(line); !line.empty(); line = text::trimmed(line)) {
    std::size_t end = 0;
    if (line.starts_with('"')) {
      for (end = 1; end < line.size() && line[end] != '"'; ++end) {
        end += line[end] == '\\' ? 1U : 0U;
      }
    }
    words.push_back(line.substr(0, line.find_first_of(" \t", end)));
    line.remove_prefix(words.back().size());
  }
  return words;
}

std::optional<Arguments> read_form(std::string_view form, Words words) {
  Arguments arguments;
  while (!form.empty()) {
    const std::string_view part = form.substr(0, form.find(' '));
    form.remove_prefix(std::min(part.size() + 1, form.size()));
    if (words.empty() || !read_part(part, words, arguments)) {
      return std::nullopt;
    }
  }
  return words.empty() ? std::optional(std::move(arguments)) : std::nullopt;
}

std::vector<std::string_view> placeholder_names() {
  std::vector<std::string_view> names(placeholders.size());
  std::ranges::transform(placeholders, names.begin(), &Placeholder::name);
  return names;
}

}  // namespace gfpulse::drill
