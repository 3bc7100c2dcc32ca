#include "checks/job/allowance.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace gfpulse::checks::job {
namespace {

constexpr double full_level = pulse::full_duty;

// Grbl's family scales M4 by the speed at the end of each 10 ms segment.
constexpr double m4_lead_s = 0.010;

// Over less time than this, a step of rounding says more than the speed does.
constexpr Duration shortest_speed_window = std::chrono::milliseconds(5);

// Other chords, rounded to other steps, add up to a slightly different length.
constexpr double speed_doubt = 0.02;

// Single-precision arithmetic may land on the other side of a level's edge.
constexpr double power_doubt = 1e-5;

// The ratio between the speeds at which the energy a millimetre is sampled.
constexpr double speed_rung = 1.04;

// With no floor, M4 may be dark at a crawl, so ground covered below this share of the speed is owed nothing.
constexpr double crawl_share = 0.125;

int level_of(double percent) { return static_cast<int>(full_level * percent / 100); }

void widen(Allowance::Levels& hull, const Allowance::Levels& levels) {
  hull.low = std::min(hull.low, levels.low);
  hull.high = std::max(hull.high, levels.high);
  hull.energy_per_mm = std::min(hull.energy_per_mm, levels.energy_per_mm);
}

Ticks in_stream_ticks(const Setup& setup, int factory_ticks) {
  const std::int64_t factory = config::factory_tick_rate.hertz;
  return std::max<Ticks>((factory_ticks * setup.mechanics.tick_rate.hertz + factory / 2) / factory, 1);
}

}  // namespace

Dither::Dither(const Setup& setup)
    : on(setup.laser.model == config::PowerModel::density),
      period(in_stream_ticks(setup, setup.laser.pulse_ticks)),
      shortest_pulse(std::min(in_stream_ticks(setup, setup.laser.pulse_min_ticks), period)) {}

Allowances::Allowances(const Setup& setup)
    : setup_(setup),
      dither_(setup),
      lead_ticks_(m4_lead_s * static_cast<double>(setup.mechanics.tick_rate.hertz)),
      speed_window_(setup.mechanics.tick_rate.ticks_in(shortest_speed_window)),
      floor_level_(level_of(setup.laser.floor_percent())),
      power_low_(setup.history.power.low * (1 - power_doubt)),
      power_high_(setup.history.power.high * (1 + power_doubt)) {
  const auto hertz = static_cast<double>(setup.mechanics.tick_rate.hertz);
  const auto& [x, y, z] = setup.mechanics.acceleration_mm_s2;
  acceleration_ = std::sqrt(x * x + y * y + z * z) / (hertz * hertz);

  double light = 0;
  double level = 0;
  for (const config::DoseCurve::Knot& knot : setup.laser.curve.knots) {
    const double next_light = knot.light_percent / 100;
    const double next_level = knot.density_percent / 100 * full_level;
    const double slope = (next_level - level) / (next_light - light);
    slopes_.push_back({next_light, level - slope * light, slope});
    light = next_light;
    level = next_level;
  }
  if (!slopes_.empty()) {
    slopes_.push_back({std::numeric_limits<double>::infinity(), level, 0});
  }
}

int Allowances::level(const Move& move, double power_factor, double speed_ratio) const {
  const config::PowerScale& scale = move.scale;
  const int ceiling = level_of(scale.ceiling_percent);
  const int floor = std::min(floor_level_, ceiling);
  const double power = move.power * power_factor * speed_ratio;
  if (power <= scale.min_s) {
    return floor;
  }
  double light = power >= scale.max_s ? 1 : (power - scale.min_s) / (scale.max_s - scale.min_s);
  if (slopes_.empty()) {
    return floor + static_cast<int>(light * (ceiling - floor));
  }
  if (speed_ratio < 1) {
    const double gamma = setup_.laser.corner_gamma;
    light *= gamma == 2 ? speed_ratio : std::pow(speed_ratio, gamma - 1);
  }
  const Slope& slope =
      *std::ranges::find_if(slopes_, [&](const Slope& each) { return light <= each.up_to_light; });
  const double exact = slope.level_at_no_light + slope.level_per_light * light;
  return std::clamp(static_cast<int>(2 * exact + 1) / 2, floor, ceiling);
}

const Allowance& Allowances::of(const Piece& piece) {
  allowance_ = {.may_go_out = piece.excused, .lit_distance_mm = piece.distance_mm};
  measure_speed(piece);
  allowance_.now = {pulse::full_duty, 0, std::numeric_limits<double>::infinity()};
  for (const Move* move : piece.moves) {
    allowance_.may_go_out |= !move->fires() || (move->after_stop && move != piece.moves.front());
    if (move->fires()) {
      allowance_.may_fire = true;
      widen(allowance_.now, move->dynamic ? dynamic_levels(piece, *move) : constant_levels(*move));
    }
  }
  recall(piece);
  return allowance_;
}

// The mean speed over a window that ends with the piece bounds every speed in it, given the acceleration.
void Allowances::measure_speed(const Piece& piece) {
  if (piece.fresh) {
    milestones_.assign(1, {piece.first_tick(), 0, piece.step_mm});
  }
  const Milestone now{piece.end_tick(), milestones_.back().distance_mm + piece.distance_mm, piece.step_mm};
  while (milestones_.size() > 1 && now.tick - milestones_[1].tick >= speed_window_) {
    milestones_.pop_front();
  }
  const Milestone& then = milestones_.front();
  if (std::exchange(last_acceleration_, piece.acceleration) != piece.acceleration) {
    acceleration_since_ = piece.first_tick();
  }
  const double acceleration = acceleration_since_ <= then.tick ? piece.acceleration : acceleration_;
  const auto ticks = static_cast<double>(now.tick - then.tick);
  const double mean = (now.distance_mm - then.distance_mm) / ticks;
  const double doubt = (now.step_mm + then.step_mm) / ticks + speed_doubt * mean + acceleration * ticks / 2;
  allowance_.speed_high = std::clamp(mean + doubt, 0.0, piece.top_speed);
  allowance_.speed_low = std::clamp(mean - doubt, 0.0, allowance_.speed_high);
  allowance_.may_stop = allowance_.speed_low == 0;
  milestones_.push_back(now);
}

Allowance::Levels Allowances::constant_levels(const Move& move) const {
  const int low = level(move, power_low_, 1);
  const double fastest = std::min(allowance_.speed_high, move.top_speed);
  return {low, level(move, power_high_, 1), fastest > 0 ? low / full_level / fastest : 0};
}

Allowance::Levels Allowances::dynamic_levels(const Piece& piece, const Move& move) {
  const double fastest = std::min(allowance_.speed_high, move.top_speed);
  double slowest = std::min(allowance_.speed_low, fastest);

  // The speed that sets the level may lie a period back, or ahead by the lead but not past the move's end.
  const auto period = static_cast<double>(dither_.period);
  const double lead = move.acceleration * lead_ticks_;
  const double gain_sq = 2 * move.acceleration * move.length_mm;
  const double high =
      std::min(fastest + lead, std::sqrt(fastest * fastest + gain_sq)) + acceleration_ * period;
  const double low = std::max(slowest - lead, std::sqrt(std::max(slowest * slowest - gain_sq, 0.0))) -
                     acceleration_ * period;
  Allowance::Levels levels{level(move, power_low_, std::max(low, 0.0) / move.feed),
                           level(move, power_high_, std::min(high, move.top_speed) / move.feed)};

  const int top_level =
      high < move.top_speed ? level(move, power_high_, move.top_speed / move.feed) : levels.high;
  allowance_.lead_energy = std::max(allowance_.lead_energy, (lead_ticks_ + period) * top_level / full_level);
  allowance_.dark_stop_mm = std::max(allowance_.dark_stop_mm, lead * lead_ticks_ / 2);
  allowance_.may_stop |= low <= 0;

  if (const double crawl = crawl_share * fastest; floor_level_ == 0 && slowest < crawl) {
    slowest = crawl;
    allowance_.lit_distance_mm = piece.distance_mm - crawl * static_cast<double>(piece.ticks);
  }
  levels.energy_per_mm = least_energy_per_mm(move, slowest, fastest);
  return levels;
}

// M4 exists to keep this nearly constant, so it is known well even where the speed is not.
double Allowances::least_energy_per_mm(const Move& move, double slowest, double fastest) const {
  if (fastest <= 0) {
    return 0;
  }
  double least = std::numeric_limits<double>::infinity();
  const int floor = std::min(floor_level_, level_of(move.scale.ceiling_percent));
  for (double upper = fastest;;) {
    const double lower = std::max(upper / speed_rung, slowest);
    least = std::min(least, level(move, power_low_, lower / move.feed) / upper);
    // Once the floor alone gives as much, no lower speed can give less.
    if (lower == slowest || floor >= least * lower) {
      return least / full_level;
    }
    upper = lower;
  }
}

void Allowances::recall(const Piece& piece) {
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
