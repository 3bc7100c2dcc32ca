#pragma once

#include <deque>
#include <vector>

#include "checks/job/piece.hpp"
#include "checks/setup.hpp"

namespace gfpulse::checks::job {

// The density model's rhythm, in ticks of the stream.
struct Dither {
  explicit Dither(const Setup& setup);

  bool on;
  Ticks period;
  Ticks shortest_pulse;
};

// What the job allows of the beam during one piece. Levels run from 0 to 127, and energy is counted in ticks
// at full power. The lower bounds speak only of the moves that fire.
struct Allowance {
  struct Levels {
    int low;
    int high;
    double energy_per_mm;  // At least.
  };

  bool may_fire = false;
  bool may_go_out =
      false;  // A dark move, a stop or a closed gate may cut a pulse short and restart the dither.
  bool may_stop = false;  // The head may come to rest here or, under M4, within the lead.
  double speed_low = 0;
  double speed_high = 0;

  Levels now{};
  Levels recent{};  // Also over the period before: the dither takes up a new level only at its next period.

  double lit_distance_mm = 0;  // The part of the distance that is owed `energy_per_mm`.
  double lead_energy = 0;      // What M4 may lose in braking because it scales by a speed yet to come.
  double dark_stop_mm = 0;     // How far ahead of a stop that may put it out altogether.
};

// Works out the allowance of each piece in turn, from the job's moves and the speed that the steps show.
class Allowances {
 public:
  explicit Allowances(const Setup& setup);

  const Allowance& of(const Piece& piece);

 private:
  struct Milestone {
    Ticks tick;
    double distance_mm;
    double step_mm;
  };

  struct Past {
    Ticks end_tick;
    Allowance::Levels levels;
  };

  // The dose curve from one knot to the next.
  struct Slope {
    double up_to_light;
    double level_at_no_light;
    double level_per_light;
  };

  void measure_speed(const Piece& piece);
  Allowance::Levels constant_levels(const Move& move) const;
  Allowance::Levels dynamic_levels(const Piece& piece, const Move& move);
  double least_energy_per_mm(const Move& move, double slowest, double fastest) const;
  void recall(const Piece& piece);
  int level(const Move& move, double power_factor, double speed_ratio) const;

  const Setup& setup_;
  Dither dither_;
  double acceleration_;  // The most along any path, in millimetres a tick squared.
  double lead_ticks_;
  Ticks speed_window_;
  int floor_level_;
  double power_low_;
  double power_high_;
  std::vector<Slope> slopes_;

  std::deque<Milestone> milestones_;
  double last_acceleration_ = 0;
  Ticks acceleration_since_ = 0;
  std::deque<Past> past_;
  Allowance allowance_;
};

}  // namespace gfpulse::checks::job
