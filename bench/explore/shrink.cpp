#include "bench/explore/shrink.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "controller/text/text.hpp"

namespace gfpulse::explore {
namespace {

using Pieces = std::vector<std::string>;

constexpr std::string_view send_prefix = "send ";
constexpr std::string_view wait_prefix = "wait ";

// Takes out runs of pieces, long ones first, wherever `accepts` agrees.
void thin_out(Pieces pieces, const std::function<bool(const Pieces&)>& accepts) {
  for (std::ptrdiff_t length = (std::ssize(pieces) + 1) / 2; length > 0; length /= 2) {
    for (std::ptrdiff_t end = std::ssize(pieces); end > 0; end -= length) {
      Pieces fewer = pieces;
      fewer.erase(fewer.begin() + std::max<std::ptrdiff_t>(end - length, 0), fewer.begin() + end);
      if (accepts(fewer)) {
        pieces = std::move(fewer);
      }
    }
  }
}

Pieces lines_sent_by(std::string_view action) {
  Pieces lines;
  for (const std::string_view line : text::split(action.substr(send_prefix.size()), '/')) {
    lines.emplace_back(text::trimmed(line));
  }
  return lines;
}

// Of an action that is just a wait.
std::optional<double> milliseconds_of(std::string_view action) {
  if (!action.starts_with(wait_prefix) || !action.ends_with("ms")) {
    return std::nullopt;
  }
  return text::to_number(action.substr(wait_prefix.size(), action.size() - wait_prefix.size() - 2));
}

std::string wait_of(double milliseconds) { return fmt::format("{}{:g}ms", wait_prefix, milliseconds); }

class Shrinker {
 public:
  Shrinker(Scenario scenario, const std::function<bool(const Scenario&)>& still_fails)
      : best_(std::move(scenario)), still_fails_(still_fails) {}

  Scenario run() {
    while (std::exchange(improved_, false)) {
      if (best_.recovers) {
        attempt([](Scenario& scenario) { scenario.recovers = false; });
      }
      thin(&Scenario::actions);
      thin(&Scenario::settings);
      for (std::size_t index = 0; index < best_.actions.size(); ++index) {
        thin_lines(index);
        join_waits(index);
        round_wait(index);
      }
    }
    return std::move(best_);
  }

 private:
  template <class Change>
  bool attempt(Change&& change) {
    Scenario changed = best_;
    change(changed);
    if (!still_fails_(changed)) {
      return false;
    }
    best_ = std::move(changed);
    improved_ = true;
    return true;
  }

  bool attempt_action(std::size_t index, const std::string& action) {
    return attempt([&](Scenario& scenario) { scenario.actions[index] = action; });
  }

  void thin(Pieces Scenario::*part) {
    thin_out(best_.*part, [&](const Pieces& fewer) {
      return attempt([&](Scenario& scenario) { scenario.*part = fewer; });
    });
  }

  void thin_lines(std::size_t index) {
    if (const std::string& action = best_.actions[index]; action.starts_with(send_prefix)) {
      thin_out(lines_sent_by(action), [&](const Pieces& fewer) {
        return !fewer.empty() &&
               attempt_action(index, fmt::format("{}{}", send_prefix, fmt::join(fewer, " / ")));
      });
    }
  }

  void join_waits(std::size_t index) {
    const auto first = milliseconds_of(best_.actions[index]);
    const auto second =
        index + 1 < best_.actions.size() ? milliseconds_of(best_.actions[index + 1]) : std::nullopt;
    if (first && second) {
      attempt([&](Scenario& scenario) {
        scenario.actions[index] = wait_of(*first + *second);
        scenario.actions.erase(scenario.actions.begin() + static_cast<std::ptrdiff_t>(index) + 1);
      });
    }
  }

  // A time that is not round then shows that the instant matters.
  void round_wait(std::size_t index) {
    if (const auto time = milliseconds_of(best_.actions[index])) {
      for (const double unit : {100, 10, 1}) {
        const double rounded = std::round(*time / unit) * unit;
        if (rounded == *time || attempt_action(index, wait_of(rounded))) {
          return;
        }
      }
    }
  }

  Scenario best_;
  const std::function<bool(const Scenario&)>& still_fails_;
  bool improved_ = true;
};

}  // namespace

Scenario shrink(Scenario scenario, const std::function<bool(const Scenario&)>& still_fails) {
  return Shrinker(std::move(scenario), still_fails).run();
}

}  // namespace gfpulse::explore
