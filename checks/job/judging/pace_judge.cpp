#include "checks/job/judging/pace_judge.hpp"

#include <fmt/format.h>

namespace gfpulse::checks::job {
namespace {

// Step timers are coarse, and other chords add up to a slightly different length.
constexpr double feed_tolerance = 1.02;

// A step of rounding at each end of the stretch, and one for steps that bunch at a segment's start.
constexpr double lead_credit_steps = 3;

}  // namespace

void PaceJudge::judge(const Piece& piece) {
  const auto ticks = static_cast<double>(piece.ticks);
  const double lead = piece.distance_mm - feed_tolerance * piece.top_speed * ticks;
  if (const double over = lead_mm_.add(lead, lead_credit_steps * piece.step_mm); over > 0) {
    too_fast_.add_at_end(piece, [&] {
      const double per_minute = 60 * static_cast<double>(setup_.mechanics.tick_rate.hertz);
      return fmt::format("the head is {:.3f} mm ahead of one that keeps to {:.0f} mm/min", over,
                         piece.top_speed * per_minute);
    });
  }
}

}  // namespace gfpulse::checks::job
