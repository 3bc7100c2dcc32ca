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

std::optional<std::string_view> Commands::obscures(std::string_view line) {
  const std::string code = code_of(line);
  if (code == "$H") {
    return "a home";
  }
  if (writes_motion_setting(code) || has_word(code, 'G', {65}) || has_word(code, 'M', {102, 103})) {
    return "a change of settings";
  }
  return std::nullopt;
}

void Commands::accept(std::string_view line) {
  const std::string code = code_of(line);
  stores_something_ |= writes_motion_setting(code) || has_word(code, 'G', {10, 28.1, 30.1, 65, 92});
  checking_ = checking_ || code == "$C";  // Check mode ends with a reset.
  if (code.empty() || checking_ || horizon_ || (code.starts_with('$') && !code.starts_with("$J="))) {
    return;
  }
  jogging_ = code.starts_with('$');
  job_.append(code).push_back('\n');
  ++lines_;
}

void Commands::take_realtime(char byte, std::int64_t offset) {
  switch (const auto code = static_cast<unsigned char>(byte)) {
    case '!':
    case 0x82:
    case 0x85:
      hold();
      break;
    case 0x18:
    case 0x19:
      darken(offset);
      interrupt(code == 0x18 ? Modes::reset : Modes::laser_off);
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
    widen(history_.feed, percents_.feed = overridden(percents_.feed, byte - 0x90));
  } else if (byte >= 0x95 && byte <= 0x97) {
    widen(history_.rapid, percents_.rapid = 100 >> (byte - 0x95));
  } else if (byte >= 0x99 && byte <= 0x9D) {
    widen(history_.power, percents_.power = overridden(percents_.power, byte - 0x99));
  }
}

void Commands::hold() {
  ++history_.holds;
  if (jogging_) {
    interrupt(Modes::kept);
  }
}

void Commands::darken(std::int64_t offset) {
  const std::int64_t earliest = history_.excused.empty() ? 0 : history_.excused.back().to;
  dark_from_ = std::max(earliest, std::min(offset, dark_from_.value_or(offset)));
}

void Commands::relight(std::int64_t offset) {
  if (const auto from = std::exchange(dark_from_, std::nullopt); from && *from < offset) {
    history_.excused.push_back({*from, offset});
  }
}

void Commands::interrupt(Modes modes) {
  interruption_ = std::max(modes, interruption_.value_or(modes));
  if (modes == Modes::reset) {
    checking_ = false;
    percents_ = {};
  }
}

void Commands::settle(std::int64_t offset) {
  if (const auto modes = std::exchange(interruption_, std::nullopt); modes && !horizon_) {
    history_.interruptions.push_back({.offset = offset, .lines = lines_, .modes = *modes});
    jogging_ = false;
  }
}

void Commands::lose_track(std::int64_t offset, std::string_view cause) {
  if (!horizon_) {
    offset = std::max(offset, history_.interruptions.empty() ? 0 : history_.interruptions.back().offset);
    interruption_ = Modes::reset;
    settle(offset);
    horizon_ = {offset, std::string(cause)};
  }
}

void Commands::finish(std::int64_t offset) {
  settle(offset);
  relight(offset);
}

}  // namespace gfpulse::drill
