#include "checks/job/judging/allowance.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gfpulse::checks::job {
namespace {

// Grbl's family scales M4 by the speed at the end of each 10 ms segment.
constexpr double m4_lead_s = 0.010;

// With no floor, M4 may be dark at a crawl, so ground covered below this share of the speed is owed nothing.
constexpr double crawl_share = 0.125;

void widen(Allowance::Levels& hull, const Allowance::Levels& levels) {
  hull.low = std::min(hull.low, levels.low);
  hull.high = std::max(hull.high, levels.high);
  hull.energy_per_mm = std::min(hull.energy_per_mm, levels.energy_per_mm);
}

}  // namespace

Allowances::Allowances(const Setup& setup)
    : dither_(setup),
      scale_(setup),
      gauge_(setup),
      lead_ticks_(m4_lead_s * static_cast<double>(setup.mechanics.tick_rate.hertz)) {}

const Allowance& Allowances::of(const Piece& piece) {
  const SpeedRange speed = gauge_.measure(piece);
  allowance_ = {.may_go_out = piece.excused,
                .may_stop = speed.low == 0,
                .speed = speed,
                .now = {pulse::full_duty, 0, std::numeric_limits<double>::infinity()},
                .lit_distance_mm = piece.distance_mm};
  for (const Move* move : piece.moves) {
    allow(piece, *move);
    if (move != piece.moves.front()) {
      allow_junction(piece, *move);
    }
  }
  allow_lingering_levels(piece);
  return allowance_;
}

void Allowances::allow(const Piece& piece, const Move& move) {
  if (!move.fires()) {
    allowance_.may_go_out = true;
    return;
  }
  allowance_.may_fire = true;
  if (move.dynamic) {
    allow_dynamic_power(piece, move);
  } else {
    allow_constant_power(move);
  }
}

// What may happen between `move` and the one before.
void Allowances::allow_junction(const Piece& piece, const Move& move) {
  allowance_.may_go_out |= move.after_stop;
  if (const std::optional<SteplessCuts>& cuts = move.stepless_cuts) {
    Move stand_in = move;
    stand_in.feed = cuts->feed;
    stand_in.dynamic = cuts->dynamic;
    for (const double power : {cuts->lowest_power, cuts->highest_power}) {
      stand_in.power = power;
      allow(piece, stand_in);
    }
  }
}

SpeedRange Allowances::speed_along(const Move& move) const {
  const double high = std::min(allowance_.speed.high, move.top_speed);
  return {std::min(allowance_.speed.low, high), high};
}

// It may lie a period back, or ahead by the lead but not past the move's end.
SpeedRange Allowances::speed_that_sets_level(const Move& move) const {
  const auto [slowest, fastest] = speed_along(move);
  const double in_period = gauge_.top_acceleration() * static_cast<double>(dither_.period);
  const double in_lead = move.acceleration * lead_ticks_;
  const double in_move_sq = 2 * move.acceleration * move.length_mm;
  const double low = std::max(slowest - in_lead, std::sqrt(std::max(slowest * slowest - in_move_sq, 0.0)));
  const double high = std::min(fastest + in_lead, std::sqrt(fastest * fastest + in_move_sq));
  return {std::max(low - in_period, 0.0), std::min(high + in_period, move.top_speed)};
}

void Allowances::allow_constant_power(const Move& move) {
  const int low = scale_.lowest(move);
  const double fastest = speed_along(move).high;
  widen(allowance_.now, {low, scale_.highest(move), fastest > 0 ? share_of_full(low) / fastest : 0});
}

void Allowances::allow_dynamic_power(const Piece& piece, const Move& move) {
  SpeedRange lit = speed_along(move);
  if (const double crawl = crawl_share * lit.high; scale_.floor(move) == 0 && lit.low < crawl) {
    lit.low = crawl;
    allowance_.lit_distance_mm = piece.distance_mm - crawl * static_cast<double>(piece.ticks);
  }
  const SpeedRange setting = speed_that_sets_level(move);
  const int high = scale_.highest(move, setting.high / move.feed);
  widen(allowance_.now,
        {scale_.lowest(move, setting.low / move.feed), high, scale_.least_energy_per_mm(move, lit)});

  allowance_.may_stop |= setting.low == 0;
  allow_lead(move, setting.high < move.top_speed ? scale_.highest(move, move.top_speed / move.feed) : high);
}

// A level that falls early by the lead loses at most the fall times the lead.
void Allowances::allow_lead(const Move& move, int top_level) {
  const double fastest = allowance_.speed.high;
  const int level = fastest < move.top_speed ? scale_.highest(move, fastest / move.feed) : top_level;
  const double ticks = lead_ticks_ + static_cast<double>(dither_.period);
  Allowance::Lead& lead = allowance_.lead;
  lead.most_cost = std::max(lead.most_cost, ticks * share_of_full(top_level));
  lead.cost_from_here = std::max(lead.cost_from_here, ticks * share_of_full(level - scale_.floor(move)));
  lead.dark_stop_mm = std::max(lead.dark_stop_mm, move.acceleration * lead_ticks_ * lead_ticks_ / 2);
}

void Allowances::allow_lingering_levels(const Piece& piece) {
  allowance_.recent = allowance_.now;
  if (!dither_.on) {
    return;
  }
  while (!past_.empty() && past_.front().end_tick + dither_.period <= piece.first_tick()) {
    past_.pop_front();
  }
  for (const Past& past : past_) {
    widen(allowance_.recent, past.levels);
  }
  if (allowance_.may_fire) {
    past_.push_back({piece.end_tick(), allowance_.now});
  }
}

}  // namespace gfpulse::checks::job
