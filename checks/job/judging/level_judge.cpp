#include "checks/job/judging/level_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gfpulse::checks::job {
namespace {

std::string span_text(std::int64_t low, std::int64_t high) {
  return low >= high ? fmt::format("{}", high) : fmt::format("{} to {}", low, high);
}

}  // namespace

LevelJudge::LevelJudge(const Setup& setup)
    : dither_(setup), holds_left_(setup.history.holds), wrong_levels_(setup), runts_(setup) {}

void LevelJudge::judge(const Piece& piece, const Allowance& allowance) {
  for (const Slice& slice : piece.slices) {
    if (slice.fire != 0) {
      judge_duty(slice, piece, allowance);
    }
    const Mask before = slice.fire << 1 | (pulse_.on ? 1 : 0);
    for (Mask edges = (slice.fire ^ before) & first_bytes(slice.length); edges != 0; edges &= edges - 1) {
      if (pulse_.on) {
        end_pulse(slice, first_bit(edges), piece, allowance);
      } else {
        begin_pulse(slice, first_bit(edges), piece, allowance);
      }
    }
    if (pulse_.on) {
      judge_overrun(slice, slice.length, allowance);
    }
  }
}

void LevelJudge::judge_duty(const Slice& slice, const Piece& piece, const Allowance& allowance) {
  traits_.partial_duty |= slice.duty != 0 && slice.duty != pulse::full_duty;
  const int high = dither_.on ? pulse::full_duty : allowance.now.high;
  const int low = dither_.on ? pulse::full_duty : allowance.now.low;
  if (allowance.may_fire && (slice.duty > high || (slice.duty < low && !piece.excused))) {
    wrong_levels_.add(slice, first_bit(slice.fire), [&] {
      return fmt::format("the duty is {} where {} {}", slice.duty,
                         dither_.on ? "the density model uses" : "the job commands", span_text(low, high));
    });
  }
}

// A pulse begins a period, and spends that period's credit and what the periods before left over.
void LevelJudge::begin_pulse(const Slice& slice, int index, const Piece& piece, const Allowance& allowance) {
  const Ticks start = slice.tick + index;
  const Ticks since = start - pulse_.start;
  const bool follows_a_pulse = since == dither_.period;
  ++traits_.pulses;
  traits_.pulses_on_beat += follows_a_pulse || since == 2 * dither_.period ? 1 : 0;

  pulse_ = {.start = start, .narrowest = 0, .widest = dither_.period, .line = slice.move->line, .on = true};
  if (dither_.on && allowance.may_fire) {
    // A gate that opens in mid-period lets out the end of a pulse that began under an earlier level.
    const int high = piece.excused ? allowance.recent.high : allowance.now.high;
    const Ticks left_over = follows_a_pulse ? 1 : dither_.shortest_pulse;
    pulse_.widest = high * dither_.period / pulse::full_duty + left_over;
    if (!piece.excused) {
      pulse_.narrowest =
          std::max(allowance.now.low * dither_.period / pulse::full_duty, dither_.shortest_pulse);
    }
  }
}

// Each declared hold accounts for one cut-off pulse, where the head may be at rest.
bool LevelJudge::spend_hold(const Allowance& allowance) {
  const bool held = allowance.may_stop && holds_left_ > 0;
  holds_left_ -= held ? 1 : 0;
  return held;
}

// The pulse is on up to tick `end` of the slice. A full period may run into the next, so it sets no limit.
void LevelJudge::judge_overrun(const Slice& slice, int end, const Allowance& allowance) {
  const Ticks too_far = pulse_.start + pulse_.widest - slice.tick;
  if (too_far >= end || pulse_.widest >= dither_.period) {
    return;
  }
  const Ticks widest = std::exchange(pulse_.widest, dither_.period);
  if (allowance.may_fire && !allowance.may_go_out) {
    wrong_levels_.add(slice, static_cast<int>(too_far), pulse_.line, [&] {
      return fmt::format("a pulse outlasts the {} ticks in {} that the job commands at most", widest,
                         dither_.period);
    });
  }
}

void LevelJudge::end_pulse(const Slice& slice, int index, const Piece& piece, const Allowance& allowance) {
  judge_overrun(slice, index, allowance);
  pulse_.on = false;
  const Ticks width = slice.tick + index - pulse_.start;
  if (width >= pulse_.narrowest || allowance.may_go_out || piece.opens_passage) {
    last_was_cut_off_ = false;
    return;
  }
  // A stop cuts a pulse off wherever it falls, but hardly two in a row.
  if ((allowance.may_stop && !std::exchange(last_was_cut_off_, true)) || spend_hold(allowance)) {
    return;
  }
  if (width < dither_.shortest_pulse) {
    runts_.add(slice, index, pulse_.line, [&] {
      return fmt::format("a pulse of {} ticks is shorter than the {} that the tube needs to strike", width,
                         dither_.shortest_pulse);
    });
  } else {
    wrong_levels_.add(slice, index, pulse_.line, [&] {
      return fmt::format("a pulse lasts {} ticks in {} where the job commands at least {}", width,
                         dither_.period, pulse_.narrowest);
    });
  }
}

}  // namespace gfpulse::checks::job
