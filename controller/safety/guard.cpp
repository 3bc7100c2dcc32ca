// The guard's round, and the permit and the grace that follow from it.
#include "controller/safety/guard.hpp"

#include <algorithm>
#include <utility>

namespace gfpulse::safety {
namespace {

// How long a pause verdict leaves the beam on, so that the braking leaves no uncut ground.
Duration lit_braking_limit(const config::Mechanics& mechanics) {
  constexpr double margin_s = 0.5;
  double longest_stop_s = 0;
  for (const Axis axis : all_axes) {
    longest_stop_s =
        std::max(longest_stop_s, mechanics.max_rate_mm_min[axis] / 60 / mechanics.acceleration_mm_s2[axis]);
  }
  return from_seconds(longest_stop_s + margin_s);
}

}  // namespace

using motion::State;

Guard::Guard(Instant now, const controller::Options& options, link::Outbox& outbox, link::Files& files,
             link::Chores& chores, settings::Settings& settings, motion::Cycle& cycle)
    : outbox_(outbox),
      files_(files),
      settings_(settings),
      cycle_(cycle),
      cooling_(now, options, files, outbox),
      switches_(now, options.has_switches, files),
      window_(options.hardware, outbox, files, chores, cooling_, switches_),
      keys_(files.config().laser) {}

void Guard::supervise(Instant now) {
  watch_enclosure(now);
  watch_button(now);
  watch_cooling(now);
  watch_grace(now);
  update_permit(now);
  update_lamp();
  switches_.advance(now);
  cooling_.advance(now, {.flood = flood_,
                         .in_job = cycle_.state() == State::run || cycle_.held(),
                         .homing = cycle_.state() == State::home,
                         .model = keys_.model});
}

Instant Guard::next_deadline(Instant now) const {
  return std::min({switches_.next_deadline(), cooling_.next_deadline(now), window_.next_deadline(),
                   grace_deadline(), armed() ? cooling_.answer_deadline() : never,
                   cycle_.beam().permitted() ? lit_braking_until_ : never});
}

void Guard::on_read(Instant now, const controller::FileRead& read) {
  if (read.file == link::File::verdict) {
    cooling_.on_read(now, read);
  } else if (read.file == link::File::switches) {
    switches_.on_read(read.text);
  }
}

void Guard::update_permit(Instant now) {
  const Cooling::Tier tier = cooling_.tier(now);
  if (tier != Cooling::Tier::pause) {
    lit_braking_until_ = never;
  } else if (lit_braking_until_ == never) {
    lit_braking_until_ = now + lit_braking_limit(cycle_.mechanics());
  }
  const bool brakes_lit =
      tier == Cooling::Tier::pause && cycle_.beam().permitted() && now < lit_braking_until_;
  cycle_.beam().permit(armed() && (tier == Cooling::Tier::clear || brakes_lit));
}

void Guard::update_lamp() {
  feeder::Lamp lamp = cycle_.in_motion() ? feeder::Lamp::solid : feeder::Lamp::dark;
  if (window_.phase() == Phase::prompting) {
    lamp = feeder::Lamp::breathing;
  }
  if (std::exchange(lamp_, lamp) != lamp) {
    outbox_.command(lamp);
  }
}

// An abandoned job must not stay armed, so only a job's own motion puts the end of the grace off.
void Guard::watch_grace(Instant now) {
  if (window_.phase() != Phase::open || (cycle_.in_motion() && cycle_.state() != State::jog)) {
    grace_from_ = never;
  } else if (grace_from_ == never) {
    grace_from_ = now;
    files_.read(link::File::config);
  } else if (now >= grace_deadline()) {
    close(now);
  }
}

Instant Guard::grace_deadline() const {
  return grace_from_ == never ? never : grace_from_ + from_seconds(files_.config().disarm_s);
}

void Guard::close(Instant now) {
  cycle_.beam().permit(false);
  window_.revoke(now);
  grace_from_ = never;
}

void Guard::close_for_good(Instant now) {
  close(now);
  laser_ = gcode::Laser::off;
  job_stalled_ = false;
  cooling_holds_job_ = false;
  undecided_door_.reset();
}

void Guard::close_and_hold(Instant now, std::string_view warning) {
  const bool in_job = window_.phase() == Phase::open && cycle_.state() == State::run;
  close(now);
  cooling_holds_job_ = false;
  if (in_job) {
    cycle_.hold(State::hold);
    outbox_.warn(warning);
  }
}

void Guard::refuse(Instant now, std::string_view warning) {
  close_for_good(now);
  outbox_.warn(warning);
  cycle_.request({.alarm = motion::Alarm::aborted});
}

void Guard::set_laser(Instant now, gcode::Laser laser) {
  laser_ = laser;
  if (laser != gcode::Laser::off) {
    job_stalled_ = false;
  } else if (window_.phase() == Phase::open && !cycle_.beam().fired_since_arming()) {
    outbox_.inform(
        "laser off (M5): the laser fired nothing since its press, so the next M3 or M4 asks again");
    close(now);
  }
}

void Guard::end_job(Instant now) {
  laser_ = gcode::Laser::off;
  flood_ = false;
  job_stalled_ = false;
  window_.end_job(now);
}

bool Guard::laser_lapsed() const {
  return laser_ != gcode::Laser::off && window_.phase() == Phase::closed && cycle_.state() == State::idle;
}

void Guard::drop_laser() {
  laser_ = gcode::Laser::off;
  job_stalled_ = true;
  outbox_.inform("laser off (M5): the armed window closed - the next M3 or M4 asks for the button");
}

void Guard::load_dose_keys() {
  config::LaserKeys keys = files_.config().laser;
  keys.model = keys_.model;  // The model changes only with an arming.
  keys_ = std::move(keys);
  apply_dose();
}

void Guard::apply_dose() {
  settings_.set_floor(keys_.floor_percent());
  cycle_.set_dose(keys_, settings_.power_scale());
}

}  // namespace gfpulse::safety
