#include "checks/job/judging/beam_judge.hpp"

#include <bit>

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
  if (piece.excused || level == 0) {
    darkness_ = 0;
    return;
  }
  // A pixel too weak to strike in its first period may stay dark, and the next one starts afresh.
  const Ticks periods = periods_to_strike(level);
  if (piece.opens_passage || (allowance.may_go_out && periods > 1)) {
    darkness_ = 0;
  }
  const Ticks dark_ticks = dark_spells_allowed * periods * dither_.period;
  const double dark_mm = static_cast<double>(dark_ticks) * allowance.speed.high + allowance.lead.dark_stop_mm;
  const double darkness_per_step = piece.step_mm / (dark_mm + dark_steps_allowed * piece.step_mm);
  for (const Slice& slice : piece.slices) {
    require_lit(slice, slice.move->fires() ? darkness_per_step : 0, dark_ticks);
  }
}

// How many periods it takes this level to earn the shortest pulse.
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
  if (darkness_per_step > 0 && darkness_ + darkness_per_step * std::popcount(dark_steps) > 1) {
    find_dark_cut(slice, darkness_per_step, dark_ticks);
  }
  if (lit == 0) {
    darkness_ += darkness_per_step * std::popcount(dark_steps);
  } else {
    darkness_ = darkness_per_step * std::popcount(dark_steps >> last_bit(lit));
    lit_until_ = slice.tick + last_bit(lit);
  }
}

// The slice has enough dark steps for a fault, unless light falls between them.
void BeamJudge::find_dark_cut(const Slice& slice, double darkness_per_step, Ticks dark_ticks) {
  const Mask lit = slice.lit();
  double darkness = darkness_;
  Mask seen = 0;
  for (Mask rest = slice.step[slice.move->major] & ~lit; rest != 0; rest &= rest - 1) {
    const int step = first_bit(rest);
    const bool lit_since_last_step = (lit & first_bytes(step) & ~seen) != 0;
    darkness = (lit_since_last_step ? 0 : darkness) + darkness_per_step;
    seen = first_bytes(step);
    // The speed of a slow neighbour can make the dither's own gap look long, but its time tells.
    if (darkness > 1 && slice.tick + step > lit_until_ + dark_ticks) {
      dark_cuts_.add(slice, step, [&] {
        return slice.fire != 0 && lit == 0 ? "the cut is dark: FIRE is on at zero duty" : "the cut is dark";
      });
      return;
    }
  }
}

}  // namespace gfpulse::checks::job
