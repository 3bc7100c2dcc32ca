#include "controller/protocol/port.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "controller/text/text.hpp"

namespace gfpulse::protocol::port {
namespace {

constexpr Refusal invalid{"error:invalid"};
constexpr std::size_t longest_result_text = 96;

constexpr auto verbs = std::to_array<std::pair<std::string_view, Verb>>({
    {"state", Verb::state},
    {"cancel", Verb::cancel},
    {"release", Verb::release},
    {"energize", Verb::energize},
    {"home", Verb::home},
    {"tray in", Verb::tray_in},
    {"tray out", Verb::tray_out},
    {"envelope open", Verb::envelope_open},
    {"envelope apply", Verb::envelope_apply},
    {"sender out", Verb::sender_out},
    {"sender in", Verb::sender_in},
});

// Removes the first word and the space after it.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

Request parse_jog(std::string_view words) {
  if (words.empty() ||
      words.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.+- ") != std::string_view::npos) {
    return invalid;
  }
  return Jog{std::string(words)};
}

Request parse_codes(std::string_view list) {
  SetCodes request;
  if (list == "-") {
    return request;
  }
  for (const std::string_view item : text::split(list, ',')) {
    // A number below the first wraps round to a large index.
    const auto index = static_cast<std::size_t>(text::to_count(item).value_or(0) - gcode::first_package_code);
    if (index >= request.codes.size() || request.codes[index]) {
      return invalid;
    }
    request.codes.set(index);
  }
  return request;
}

Request parse_result(std::string_view rest) {
  const int sequence = text::to_count(take_word(rest)).value_or(0);
  const std::string_view outcome = take_word(rest);
  if (sequence == 0 || (outcome != "ok" && outcome != "fail")) {
    return invalid;
  }
  // The text goes to the sender inside [MSG:].
  const auto is_safe = [](char c) { return c >= ' ' && c <= '~' && c != '[' && c != ']'; };
  if (rest.size() > longest_result_text || !std::ranges::all_of(rest, is_safe)) {
    return Refusal{"error:stale"};
  }
  return CodeResult{sequence, outcome == "ok", std::string(rest)};
}

}  // namespace

Request parse_request(std::string_view line) {
  for (const auto& [text, verb] : verbs) {
    if (line == text) {
      return verb;
    }
  }
  const std::string_view word = take_word(line);
  if (word == "jog") {
    return parse_jog(line);
  }
  if (word == "mcodes") {
    return parse_codes(line);
  }
  if (word == "mcode_result") {
    return parse_result(line);
  }
  return word == "tray" ? invalid : Refusal{"error:unknown"};
}

bool Reader::take(std::string_view bytes) {
  const auto within_limits = [this] {
    return partial_.size() <= longest_request && waiting_.size() <= most_waiting;
  };
  for (; !bytes.empty() && within_limits(); bytes.remove_prefix(1)) {
    if (bytes.front() == '\n') {
      waiting_.push_back(parse_request(partial_));
      partial_.clear();
    } else if (bytes.front() != '\r') {
      partial_ += bytes.front();
    }
  }
  return within_limits();
}

std::optional<Request> Reader::next_request() {
  if (waiting_.empty()) {
    return std::nullopt;
  }
  Request request = std::move(waiting_.front());
  waiting_.pop_front();
  return request;
}

}  // namespace gfpulse::protocol::port
