#include "checks/job/judging/rest_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "checks/job/judging/dither.hpp"

namespace gfpulse::checks::job {
namespace {

// A hold, or a corner between two moves, can add a stop inside the one step.
constexpr double interval_margin = 1.5;

// However many a job declares, no more than these are taken to fall between two steps.
constexpr int most_stops_in_a_step = 4;

// At the default floor the dither is never dark for longer.
constexpr int dither_gap_periods = 3;

Ticks limit_for(double step_ticks) {
  constexpr double longer_than_any_stream = 1e15;
  // With a limit of at least a slice, only the gaps at a slice's ends need a look.
  return static_cast<Ticks>(
      std::clamp<double>(interval_margin * step_ticks, block_bytes, longer_than_any_stream));
}

double quickest_step_ticks(const config::Mechanics& mechanics) {
  const double acceleration =
      std::min(mechanics.acceleration_mm_s2[x_axis], mechanics.acceleration_mm_s2[y_axis]);
  return 2 * std::sqrt(1 / mechanics.steps_per_mm(x_axis) / acceleration) *
         static_cast<double>(mechanics.tick_rate.hertz);
}

}  // namespace

RestJudge::RestJudge(const Setup& setup)
    : quickest_limit_(limit_for(quickest_step_ticks(setup.mechanics))),
      longest_dither_gap_(std::min(dither_gap_periods * Dither(setup).period, quickest_limit_ / 2)),
      stops_(std::min(setup.history.holds + static_cast<int>(setup.history.interruptions.size()),
                      most_stops_in_a_step)),
      lit_without_steps_(setup),
      far_from_steps_(setup) {}

void RestJudge::judge(const Piece& piece) {
  if (piece.opens_passage && piece.first_tick() > 0) {
    begin_gap(piece.first_tick());
  }
  limit_ = quickest_limit_;
  for (const Move* move : piece.moves) {
    if (move->fires()) {
      limit_ = std::max(limit_, limit_for(move->step_ticks));
    }
  }
  for (const Slice& slice : piece.slices) {
    const Mask steps = slice.any_step();
    // Most slices follow a step so closely that they cannot break the limit.
    if (steps == 0 || !last_step_ || slice.tick + slice.length - *last_step_ > limit_) {
      judge_stepless(slice, std::min(first_bit(steps), slice.length));
    }
    if (steps != 0) {
      const int last = last_bit(steps);
      begin_gap(slice.tick + last);
      lit_run_ =
          std::min(std::countl_one(slice.fire << (block_bytes - slice.length)), slice.length - 1 - last);
    }
  }
}

void RestJudge::begin_gap(Ticks step_tick) {
  last_step_ = last_fire_ = step_tick;
  lit_run_ = 0;
  time_alight_ = 0;
  far_.reset();
}

// The first `count` ticks of the slice have no step.
void RestJudge::judge_stepless(const Slice& slice, int count) {
  if (count > 0) {
    judge_lit_run(slice, count);
  }
  const Mask fire = slice.fire & first_bytes(count);
  if (stops_ == 0) {
    judge_distance(slice, fire, count);
  } else if (fire != 0) {
    judge_time_alight(slice, fire);
  }
}

void RestJudge::judge_lit_run(const Slice& slice, int count) {
  const Ticks limit = limit_ * (1 + stops_);
  const int lit = std::min(std::countr_one(slice.fire), count);
  if (lit_run_ <= limit && lit_run_ + lit > limit) {
    lit_without_steps_.add(slice, static_cast<int>(limit - lit_run_), [&] {
      return fmt::format("FIRE stays on with no step for more than the {} ticks that this move allows",
                         limit);
    });
  }
  lit_run_ = lit == count ? lit_run_ + count : std::countl_one(slice.fire << (block_bytes - count));
}

void RestJudge::judge_distance(const Slice& slice, Mask fire, int count) {
  if (!far_) {
    const Ticks near = last_step_ ? *last_step_ + limit_ + 1 - slice.tick : 0;
    fire &= ~first_bytes(static_cast<int>(std::clamp<Ticks>(near, 0, block_bytes)));
    if (fire == 0) {
      return;
    }
    far_ = {slice, first_bit(fire), slice.move->line};
  }
  if (slice.tick + count - (far_->slice.tick + far_->index) > limit_) {
    report_far(*far_);
  }
}

// Between two stops the head may creep less than a step, so here FIRE may be anywhere, but not for long.
void RestJudge::judge_time_alight(const Slice& slice, Mask fire) {
  const Ticks first = slice.tick + first_bit(fire);
  const Ticks last = slice.tick + last_bit(fire);
  time_alight_ += last - first + (first - last_fire_ <= longest_dither_gap_ ? first - last_fire_ : 1);
  last_fire_ = last;
  if (time_alight_ > limit_ * (1 + stops_)) {
    report_far({slice, last_bit(fire), slice.move->line});
  }
}

void RestJudge::report_far(const Speck& speck) {
  far_from_steps_.add(speck.slice, speck.index, speck.line, [&] {
    return fmt::format("FIRE is farther from every step than the {} ticks that this move allows", limit_);
  });
}

RestFindings RestJudge::finish() {
  if (far_) {
    report_far(*far_);
  }
  return {lit_without_steps_.take(), far_from_steps_.take()};
}

}  // namespace gfpulse::checks::job
