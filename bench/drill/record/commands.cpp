#include "bench/drill/record/commands.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "bench/drill/language/gcode_text.hpp"
#include "bench/drill/language/realtime.hpp"

namespace gfpulse::drill {
namespace {

// What each of the override bytes does, in their order. The first of the feed and the power means 100 %.
constexpr std::array override_changes{0, 10, -10, 1, -1};
constexpr std::array rapid_percents{100, 50, 25};

int overridden(int percent, std::size_t which) {
  return which == 0 ? 100 : std::clamp(percent + override_changes.at(which), 10, 200);
}

void widen(checks::OverrideRange& range, int percent) {
  range = {std::min(range.low, percent / 100.0), std::max(range.high, percent / 100.0)};
}

// Those that change where a move goes, how fast, or how much it fires.
bool writes_motion_setting(std::string_view code) {
  constexpr std::array<std::string_view, 9> prefixes{
      "$11", "$12", "$28=", "$30=", "$31=", "$36=", "$486", "$676", "$N"};
  return code.starts_with("$RST") ||
         (code.find('=') != std::string_view::npos &&
          std::ranges::any_of(prefixes, [&](std::string_view prefix) { return code.starts_with(prefix); }));
}

}  // namespace

std::optional<Loss> Commands::loss_at(std::string_view line) {
  const std::string code = code_of(line);
  if (code == "$H") {
    return Loss::until_reset("a home");
  }
  if (writes_motion_setting(code) || has_word(code, 'G', {65}) || has_word(code, 'M', {102, 103})) {
    return Loss::for_good("a change of settings");
  }
  return std::nullopt;
}

void Commands::accept(std::string_view line) {
  const std::string code = code_of(line);
  stores_something_ |= writes_motion_setting(code) || stores_an_offset(code) || has_word(code, 'G', {65});
  checking_ = checking_ || code == "$C";  // Check mode ends with a reset.
  if (code.empty() || checking_ || lost() || (code.starts_with('$') && !is_jog(code))) {
    return;
  }
  jogging_ = code.starts_with('$');
  legs_.back().job.append(code).push_back('\n');
  ++legs_.back().lines;
}

void Commands::take_realtime(char byte, std::int64_t offset) {
  switch (byte) {
    case realtime::hold:
    case realtime::binary_hold:
    case realtime::jog_cancel:
      hold();
      break;
    case realtime::reset:
      darken(offset);
      interrupt(Modes::reset);
      forget_overrides();
      break;
    case realtime::stop:
      darken(offset);
      interrupt(Modes::laser_off);
      break;
    case realtime::toggle_spindle_stop:
      darken(offset);
      break;
    default:
      take_override(byte);
  }
}

void Commands::take_override(char byte) {
  const auto place_after = [byte](char first) {
    return std::size_t{static_cast<unsigned char>(byte - first)};
  };
  if (const std::size_t feed = place_after(realtime::feed_overrides); feed < override_changes.size()) {
    percents_.feed = overridden(percents_.feed, feed);
  } else if (const std::size_t rapid = place_after(realtime::rapid_overrides);
             rapid < rapid_percents.size()) {
    percents_.rapid = rapid_percents[rapid];
  } else if (const std::size_t power = place_after(realtime::power_overrides);
             power < override_changes.size()) {
    percents_.power = overridden(percents_.power, power);
  } else {
    return;
  }
  note_overrides();
}

void Commands::note_overrides() {
  widen(history().feed, percents_.feed);
  widen(history().rapid, percents_.rapid);
  widen(history().power, percents_.power);
}

void Commands::hold() {
  ++history().holds;
  if (jogging_) {
    interrupt(Modes::kept);
  }
}

std::int64_t Commands::in_leg(std::int64_t offset) const {
  return std::max<std::int64_t>(offset - legs_.back().from, 0);
}

void Commands::darken(std::int64_t offset) {
  const std::int64_t earliest = history().excused.empty() ? 0 : history().excused.back().to;
  dark_from_ = std::max(earliest, std::min(in_leg(offset), dark_from_.value_or(offset)));
}

void Commands::relight(std::int64_t offset) {
  if (const auto from = std::exchange(dark_from_, std::nullopt); from && *from < in_leg(offset)) {
    history().excused.push_back({*from, in_leg(offset)});
  }
}

void Commands::interrupt(Modes modes) {
  interruption_ = std::max(modes, interruption_.value_or(modes));
  checking_ = checking_ && modes != Modes::reset;
}

void Commands::end_interruption(std::int64_t offset) {
  if (const auto modes = std::exchange(interruption_, std::nullopt); modes && !lost()) {
    history().interruptions.push_back(
        {.offset = in_leg(offset), .lines = legs_.back().lines, .modes = *modes});
    jogging_ = false;
  }
}

void Commands::settle(std::int64_t offset, const Point& position_mm) {
  const bool found = track_ == Track::lost_until_reset && interruption_ == Modes::reset && !stores_something_;
  end_interruption(offset);
  if (found) {
    relight(offset);
    legs_.push_back({.from = offset, .start_mm = position_mm});
    note_overrides();
    track_ = Track::held;
    jogging_ = false;
  }
}

void Commands::lose_track(std::int64_t offset, const Loss& loss) {
  if (!lost()) {
    Leg& leg = legs_.back();
    leg.to = std::max(
        offset, leg.from + (history().interruptions.empty() ? 0 : history().interruptions.back().offset));
    interruption_ = Modes::reset;
    end_interruption(leg.to);
  }
  interruption_.reset();  // Only a reset that is yet to come finds the head again.
  first_loss_ = first_loss_.value_or(loss);
  track_ = std::max(track_, loss.lasting ? Track::lost_for_good : Track::lost_until_reset);
}

void Commands::finish(std::int64_t offset) {
  end_interruption(offset);
  relight(offset);
  if (!lost()) {
    legs_.back().to = offset;
  }
}

std::string Commands::job() const {
  std::string text;
  for (const Leg& leg : legs_) {
    text += leg.job;
  }
  return text;
}

}  // namespace gfpulse::drill
