#include "controller/config/key_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "controller/text/characters.hpp"
#include "controller/text/lines.hpp"
#include "controller/text/text.hpp"

namespace gfpulse::config {
namespace {

// The machine's other programs read the same file with these limits.
constexpr std::size_t longest_line = 254;
constexpr std::size_t longest_number = 31;

// The key that was meant, if it has capitals, hyphens, quotes or unseen characters. The machine's other
// programs would not take it for that key, so we only point it out.
std::string plain_key(std::string_view key) {
  std::string plain;
  for (const char c : key) {
    if (c == '-') {
      plain += '_';
    } else if (c > ' ' && c <= '~' && c != '"') {
      plain += text::to_lower(c);
    }
  }
  return plain;
}

}  // namespace

KeyReader::KeyReader(std::string_view file) {
  for (text::Lines lines(file); const auto line = lines.next();) {
    add_line(static_cast<int>(line->number), line->text);
  }
}

void KeyReader::add_line(int line_number, std::string_view raw) {
  const std::string_view line = text::trimmed(raw);
  if (line.empty() || line.starts_with('#')) {
    return;
  }
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) {
    complaints_.push_back({line_number, fmt::format("expected key = value, not {:?}", line.substr(0, 40))});
    return;
  }
  const std::string_view key = text::trimmed(line.substr(0, equals));
  if (const std::string meant = plain_key(key); meant != key) {
    misspellings_.emplace(meant, Misspelling{line_number, key});
  }
  Entry& entry = entries_[key];
  if (raw.size() > longest_line) {
    entry.overlong_line = line_number;
  } else {
    entry = {line_number, text::trimmed(line.substr(equals + 1))};
  }
}

std::optional<std::string_view> KeyReader::value(std::string_view key) {
  asked_.push_back(key);
  if (const auto found = misspellings_.find(std::string(key)); found != misspellings_.end()) {
    const auto [line, written] = found->second;
    complaints_.push_back(
        {line, fmt::format("{:?} is not read: write it as {}, in small ASCII letters", written, key)});
  }
  const Entry& entry = entries_[key];
  if (entry.overlong_line != 0) {
    complaints_.push_back(
        {entry.overlong_line, fmt::format("{}: the line is longer than {} characters", key, longest_line)});
  }
  return entry.value.empty() ? std::nullopt : std::optional(entry.value);
}

void KeyReader::clamped(std::string_view key, double& target, double least, double most) {
  if (const auto given = number(key)) {
    require_range(key, *given, least, most);
    target = std::clamp(*given, least, most);
  }
}

std::optional<std::size_t> KeyReader::one_of(std::string_view key,
                                             std::initializer_list<std::string_view> names) {
  const auto written = value(key);
  if (!written) {
    return std::nullopt;
  }
  const auto* const found = std::ranges::find(names, *written);
  if (found == names.end()) {
    complain(key, fmt::format("it must be one of {}", fmt::join(names, ", ")));
    return std::nullopt;
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::optional<double> KeyReader::number(std::string_view key) {
  const auto written = value(key);
  if (!written) {
    return std::nullopt;
  }
  if (const auto given = text::to_number(*written); given && written->size() <= longest_number) {
    return given;
  }
  if (written->find(',') != std::string_view::npos) {
    complain(key, "write a point in place of the decimal comma");
  } else {
    complain(key, fmt::format("it must be a plain number of at most {} characters", longest_number));
  }
  return std::nullopt;
}

bool KeyReader::require_range(std::string_view key, double given, double least, double most) {
  const bool inside = given >= least && given <= most;
  if (!inside) {
    complain(key, fmt::format("it must be from {} to {}", least, most));
  }
  return inside;
}

// A cause that is hard to see replaces the reason.
void KeyReader::complain(std::string_view key, std::string_view reason) {
  const Entry& entry = entries_[key];
  if (entry.value.find('#') != std::string_view::npos) {
    reason = "a comment must have a line of its own";
  } else if (!std::ranges::all_of(entry.value, text::is_ascii)) {
    reason = "it has a character that is not ASCII, such as a typographic dash or a no-break space";
  }
  complaints_.push_back({entry.line, fmt::format("{} is {:?}: {}", key, entry.value, reason)});
}

std::vector<Complaint> KeyReader::complaints() const {
  auto sorted = complaints_;
  std::ranges::stable_sort(sorted, {}, &Complaint::line);
  return sorted;
}

}  // namespace gfpulse::config
