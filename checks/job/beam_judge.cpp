#include "checks/job/beam_judge.hpp"

#include <string>

namespace gfpulse::checks::job {
namespace {

// A step of rounding at each end of a cut and one to spare; the half keeps the count off the limit's edge.
constexpr double dark_steps_allowed = 3.5;

// A hold in a dark spell of the dither starts the spell again.
constexpr int dark_spells_allowed = 2;

}  // namespace

void BeamJudge::judge(const Piece& piece, const Allowance& allowance) {
  if (!allowance.may_fire) {
    require_dark(piece);
    return;
  }
  const int level = allowance.recent.low;
  if (piece.excused || piece.fresh || level == 0) {
    darkness_ = 0;
    if (piece.excused || level == 0) {
      return;
    }
  }
  // A pixel too weak to strike in its first period may stay dark, and the next one starts afresh.
  const Ticks periods = periods_to_strike(level);
  if (allowance.may_go_out && periods > 1) {
    darkness_ = 0;
  }
  const Ticks dark_ticks = dark_spells_allowed * periods * dither_.period;
  const double dark_mm = static_cast<double>(dark_ticks) * allowance.speed_high + allowance.dark_stop_mm;
  const double darkness_per_step = piece.step_mm / (dark_mm + dark_steps_allowed * piece.step_mm);
  for (const Slice& slice : piece.slices) {
    require_lit(slice, slice.move->fires() ? darkness_per_step : 0, dark_ticks);
  }
}

Ticks BeamJudge::periods_to_strike(int level) const {
  const Ticks earned = level * dither_.period;
  return dither_.on ? (dither_.shortest_pulse * pulse::full_duty + earned - 1) / earned : 0;
}

void BeamJudge::require_dark(const Piece& piece) {
  for (const Slice& slice : piece.slices) {
    if (slice.fire != 0) {
      stray_fire_.add(slice, first_bit(slice.fire), [&] {
        return slice.move->is_standstill() ? "FIRE is on after the job's last move"
                                           : "FIRE is on in a move that must be dark";
      });
    }
  }
}

void BeamJudge::require_lit(const Slice& slice, double darkness_per_step, Ticks dark_ticks) {
  const Mask lit = slice.lit();
  const Mask dark_steps = slice.step[slice.move->major] & ~lit;
  saw_a_cut_ |= darkness_per_step > 0;
  if (darkness_ + darkness_per_step * std::popcount(dark_steps) > 1) {
    double darkness = darkness_;
    Mask seen = 0;
    for (Mask rest = dark_steps; rest != 0; rest &= rest - 1) {
      const Mask before = first_bytes(first_bit(rest));
      darkness = ((lit & before & ~seen) != 0 ? 0 : darkness) + darkness_per_step;
      seen = before;
      // The speed of a slow neighbour can make the dither's own gap look long, but its time tells.
      const bool outlasts_dither = slice.tick + first_bit(rest) > lit_until_ + dark_ticks;
      if (darkness > 1 && darkness_per_step > 0 && outlasts_dither) {
        dark_cuts_.add(slice, first_bit(rest), [&] {
          return slice.fire != 0 && lit == 0 ? "the cut is dark: FIRE is on at zero duty" : "the cut is dark";
        });
        break;
      }
    }
  }
  if (lit == 0) {
    darkness_ += darkness_per_step * std::popcount(dark_steps);
  } else {
    darkness_ = darkness_per_step * std::popcount(dark_steps >> last_bit(lit));
    lit_until_ = slice.tick + last_bit(lit);
  }
}

}  // namespace gfpulse::checks::job
