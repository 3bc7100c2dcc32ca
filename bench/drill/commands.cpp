#include "bench/drill/commands.hpp"

#include <algorithm>
#include <array>

#include "bench/drill/conversation.hpp"

namespace gfpulse::drill {
namespace {

// The five bytes of the feed override and of the power override: back to 100, then these steps.
int overridden(int percent, int which) {
  constexpr std::array changes{0, 10, -10, 1, -1};
  return which == 0 ? 100 : std::clamp(percent + changes.at(static_cast<std::size_t>(which)), 10, 200);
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

std::optional<Commands::Loss> Commands::obscures(std::string_view line) {
  const std::string code = code_of(line);
  if (code == "$H") {
    return Loss{"a home"};
  }
  if (writes_motion_setting(code) || has_word(code, 'G', {65}) || has_word(code, 'M', {102, 103})) {
    return Loss{"a change of settings", true};
  }
  return std::nullopt;
}

void Commands::accept(std::string_view line) {
  const std::string code = code_of(line);
  stores_something_ |= writes_motion_setting(code) || has_word(code, 'G', {10, 28.1, 30.1, 65, 92});
  checking_ = checking_ || code == "$C";  // Check mode ends with a reset.
  if (code.empty() || checking_ || lost_ || (code.starts_with('$') && !code.starts_with("$J="))) {
    return;
  }
  jogging_ = code.starts_with('$');
  legs_.back().job.append(code).push_back('\n');
  ++legs_.back().lines;
}

void Commands::take_realtime(char byte, std::int64_t offset) {
  switch (const auto code = static_cast<unsigned char>(byte)) {
    case '!':
    case 0x82:
    case 0x85:
      hold();
      break;
    case 0x18:
      darken(offset);
      interrupt(Modes::reset);
      forget_overrides();
      break;
    case 0x19:
      darken(offset);
      interrupt(Modes::laser_off);
      break;
    case 0x9E:
      darken(offset);
      break;
    default:
      take_override(code);
  }
}

void Commands::take_override(unsigned char byte) {
  if (byte >= 0x90 && byte <= 0x94) {
    percents_.feed = overridden(percents_.feed, byte - 0x90);
  } else if (byte >= 0x95 && byte <= 0x97) {
    percents_.rapid = 100 >> (byte - 0x95);
  } else if (byte >= 0x99 && byte <= 0x9D) {
    percents_.power = overridden(percents_.power, byte - 0x99);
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
  if (const auto modes = std::exchange(interruption_, std::nullopt); modes && !lost_) {
    history().interruptions.push_back(
        {.offset = in_leg(offset), .lines = legs_.back().lines, .modes = *modes});
    jogging_ = false;
  }
}

void Commands::settle(std::int64_t offset, const Point& position_mm) {
  const bool found = lost_ && interruption_ == Modes::reset && !lost_for_good_ && !stores_something_;
  end_interruption(offset);
  if (found) {
    relight(offset);
    legs_.push_back({.from = offset, .start_mm = position_mm});
    note_overrides();
    lost_ = jogging_ = false;
  }
}

void Commands::lose_track(std::int64_t offset, const Loss& loss) {
  if (!lost_) {
    Leg& leg = legs_.back();
    leg.to = std::max(
        offset, leg.from + (history().interruptions.empty() ? 0 : history().interruptions.back().offset));
    interruption_ = Modes::reset;
    end_interruption(leg.to);
  }
  interruption_.reset();  // Only a reset that is yet to come clears what this has set.
  first_loss_ = first_loss_.value_or(loss);
  lost_ = true;
  lost_for_good_ = lost_for_good_ || loss.lasting;
}

void Commands::finish(std::int64_t offset) {
  end_interruption(offset);
  relight(offset);
  if (!lost_) {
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
