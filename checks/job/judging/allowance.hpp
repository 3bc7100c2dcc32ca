#pragma once

#include <deque>

#include "checks/job/following/piece.hpp"
#include "checks/job/judging/dither.hpp"
#include "checks/job/judging/level_scale.hpp"
#include "checks/job/judging/speed_gauge.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks::job {

// What the job allows of the beam during one piece. Levels run from 0 to 127, and energy is counted in ticks
// at full power. The lower bounds speak only of the moves that fire.
struct Allowance {
  struct Levels {
    int low;
    int high;
    double energy_per_mm;  // At least.
  };

  // M4 may scale the level by a speed that the head has yet to reach, which costs energy in braking.
  struct Lead {
    double most_cost = 0;       // From the top speed to darkness.
    double cost_from_here = 0;  // From the present speed to the floor.
    double dark_stop_mm = 0;    // How far ahead of a stop the beam may go out altogether.
  };

  bool may_fire = false;
  bool may_go_out = false;  // A dark move, a stop or a closed gate may cut a pulse and restart the dither.
  bool may_stop = false;    // The head may come to rest here or, under M4, within the lead.
  SpeedRange speed;

  Levels now{};
  Levels recent{};  // Also over the period before: the dither takes up a new level only at its next period.

  double lit_distance_mm = 0;  // The part of the distance that is owed `energy_per_mm`.
  Lead lead;
};

// Works out the allowance of each piece in turn, from the job's moves and the speed that the steps show.
class Allowances {
 public:
  explicit Allowances(const Setup& setup);

  const Allowance& of(const Piece& piece);

 private:
  struct Past {
    Ticks end_tick;
    Allowance::Levels levels;
  };

  void allow(const Piece& piece, const Move& move);
  void allow_junction(const Piece& piece, const Move& move);
  SpeedRange speed_along(const Move& move) const;
  SpeedRange speed_that_sets_level(const Move& move) const;
  void allow_constant_power(const Move& move);
  void allow_dynamic_power(const Piece& piece, const Move& move);
  void allow_lead(const Move& move, int top_level);
  void allow_lingering_levels(const Piece& piece);

  Dither dither_;
  LevelScale scale_;
  SpeedGauge gauge_;
  double lead_ticks_;

  std::deque<Past> past_;  // The pieces of the last period.
  Allowance allowance_;
};

}  // namespace gfpulse::checks::job
