#include "checks/job/judging/dose_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gfpulse::checks::job {
namespace {

// Wider than the feed's tolerance, since a head that runs fast gives each millimetre less.
constexpr double dose_tolerance = 0.03;

// The dither spends each period's energy at its start, and a stretch has a period under way at each end.
constexpr double credit_periods = 2;

// A step marks the head's place only to within a step, at each end of the stretch.
constexpr double credit_steps = 2;

}  // namespace

DoseJudge::DoseJudge(const Setup& setup)
    : dither_(setup),
      ticks_per_ms_(static_cast<double>(setup.mechanics.tick_rate.hertz) / 1000),
      overdoses_(setup),
      underdoses_(setup) {}

void DoseJudge::judge(const Piece& piece, const Allowance& allowance) {
  // Each time the beam goes out, the dither drops its credit and may have spent a period's worth early.
  if (allowance.may_go_out || piece.opens_passage) {
    shortfall_.clear();
    if (dither_.on && !piece.excused) {
      excess_.clear();
    }
  }
  if (!allowance.may_fire) {
    return;
  }
  int duty_ticks = 0;
  for (const Slice& slice : piece.slices) {
    duty_ticks += slice.duty * std::popcount(slice.fire);
  }
  judge_excess(piece, allowance, share_of_full(duty_ticks));
  if (!allowance.may_go_out) {
    judge_shortfall(piece, allowance, share_of_full(duty_ticks));
  }
}

double DoseJudge::dither_credit(const Allowance& allowance) const {
  if (!dither_.on) {
    return 1;
  }
  return static_cast<double>(dither_.shortest_pulse) +
         credit_periods * static_cast<double>(dither_.period) * share_of_full(allowance.recent.high);
}

// The head can brake only from a speed that it has had since the shortfall began.
double DoseJudge::lead_credit(const Allowance& allowance) {
  const Allowance::Lead& lead = allowance.lead;
  braking_cost_ = std::max(shortfall_.is_clear() ? 0 : braking_cost_, lead.cost_from_here);
  const double dark_stop = allowance.may_stop ? lead.dark_stop_mm * allowance.now.energy_per_mm : 0;
  return std::min(braking_cost_ + dark_stop, lead.most_cost);
}

void DoseJudge::judge_excess(const Piece& piece, const Allowance& allowance, double energy) {
  const Ticks lingering = std::min(piece.ticks, dither_.period);
  const double most = share_of_full(allowance.recent.high) * static_cast<double>(lingering) +
                      share_of_full(allowance.now.high) * static_cast<double>(piece.ticks - lingering);
  if (const double over = excess_.add(energy - most * (1 + dose_tolerance), dither_credit(allowance));
      over > 0) {
    overdoses_.add_at_end(piece, [&] {
      return fmt::format("the cut gets {:.2f} ms of full power more than level {} gives",
                         over / ticks_per_ms_, allowance.now.high);
    });
  }
}

// What is owed goes by distance and not by time, so a hold in mid-cut owes nothing.
void DoseJudge::judge_shortfall(const Piece& piece, const Allowance& allowance, double energy) {
  const double per_mm = allowance.now.energy_per_mm;
  const double lingering_mm =
      std::min(allowance.lit_distance_mm, allowance.speed.high * static_cast<double>(dither_.period));
  double owed = (1 - dose_tolerance) * (per_mm * allowance.lit_distance_mm -
                                        (per_mm - allowance.recent.energy_per_mm) * lingering_mm);

  // M4 brakes for a corner early, and need not make that up afterwards.
  const Move& newest = *piece.moves.back();
  if (std::exchange(last_corner_, newest.odometer_from) != newest.odometer_from) {
    owed -= newest.turn * allowance.lead.most_cost;
  }
  const double credit =
      dither_credit(allowance) + credit_steps * piece.step_mm * per_mm + lead_credit(allowance);
  if (const double under = shortfall_.add(owed - energy, credit); under > 0) {
    underdoses_.add_at_end(piece, [&] {
      return fmt::format("the cut gets {:.2f} ms of full power less than the job commands",
                         under / ticks_per_ms_);
    });
  }
}

}  // namespace gfpulse::checks::job
