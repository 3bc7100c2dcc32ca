#pragma once

#include <optional>
#include <string_view>

#include "controller/motion/cycle.hpp"
#include "controller/safety/window.hpp"
#include "controller/settings/settings.hpp"

namespace gfpulse::safety {

inline constexpr std::string_view sender_changed_during_arm = "sender changed during arm - job canceled";

// Decides what the lid, the button, the cooling verdict, the sender and the clock mean for the job and for
// the window. It alone gives the beam its permit.
class Guard {
 public:
  Guard(Instant now, const controller::Options& options, link::Outbox& outbox, link::Files& files,
        link::Chores& chores, settings::Settings& settings, motion::Cycle& cycle);

  // To be called after anything has happened, and before the next tick is produced.
  void supervise(Instant now);
  Instant next_deadline(Instant now) const;

  void on_read(Instant now, const controller::FileRead& read);
  void on_cooling_answer(Instant now, std::int64_t serial) { cooling_.on_answer(now, serial); }
  void on_unlocked(const feeder::Unlocked& unlocked) { window_.on_unlocked(unlocked); }
  void on_sender_change(Instant now);

  // `!`, outside a jog, and `~`.
  void hold(Instant now);
  void resume(Instant now);

  Phase phase() const { return window_.phase(); }
  const PhaseChanges& phase_changes() const { return window_.changes(); }
  bool enclosure_open() const { return switches_.breach().has_value(); }

  // The laser mode that the queued moves were planned under, which can lag behind the parser's.
  gcode::Laser laser() const { return laser_; }
  void want_fire(Instant now) { window_.want_fire(now, Window::Purpose::start); }
  void set_laser(Instant now, gcode::Laser laser);
  void end_job(Instant now);

  void set_flood(bool flood) { flood_ = flood; }
  bool flood() const { return flood_; }

  // Closes the window at once. `close_for_good` also forgets the job, as an alarm or a reset does.
  void close(Instant now);
  void close_for_good(Instant now);

  // Warns, then ends the job with ALARM:3.
  void refuse(Instant now, std::string_view warning);

  // The window has closed under a job that waits in Idle with the laser on. After `drop_laser`, its next cut
  // must stop the job: it would run dark and spoil the work.
  bool laser_lapsed() const;
  void drop_laser();
  bool is_stalled_cut(const gcode::Travel& travel) const {
    return job_stalled_ && travel.kind == gcode::Travel::Kind::cut && travel.power > 0;
  }

  // The keys in force. Loading takes those of the configuration as last read.
  const config::LaserKeys& keys() const { return keys_; }
  void load_dose_keys();

  // Works the dose out from those keys and the settings, and has `$35` show its floor.
  void apply_dose();

 private:
  enum class Resumer { sender, button, cooling };

  void watch_enclosure(Instant now);
  void close_on_breach(Instant now, Switches::Breach breach);
  void apply_lid_policy();
  void watch_button(Instant now);

  void watch_cooling(Instant now);
  void watch_cooling_service(Instant now);
  bool cooling_holds(Instant now) const;
  bool cooling_releases(Instant now) const;

  void pursue_arming(Instant now, bool pressed);
  void finish_arming();
  void handle_setback(Instant now, Window::Setback setback);
  void resume(Instant now, Resumer resumer);
  void resume_motion();

  void watch_grace(Instant now);
  Instant grace_deadline() const;
  void close_and_hold(Instant now, std::string_view warning);
  void update_permit(Instant now);
  void update_lamp();

  bool armed() const { return is_armed(window_.phase()); }
  bool rearming() const { return is_arming(window_.phase()) && window_.purpose() == Window::Purpose::resume; }

  link::Outbox& outbox_;
  link::Files& files_;
  settings::Settings& settings_;
  motion::Cycle& cycle_;
  Cooling cooling_;
  Switches switches_;
  Window window_;

  config::LaserKeys keys_;
  gcode::Laser laser_ = gcode::Laser::off;
  bool flood_ = false;
  bool job_stalled_ = false;

  // The job brakes into Door, and the lid policy is yet to apply.
  std::optional<Switches::Breach> undecided_door_;
  bool cooling_holds_job_ = false;  // Only such a hold is resumed unasked.
  bool said_masked_ = false;
  bool said_lost_ = false;
  Instant lit_braking_until_ = never;
  Instant grace_from_ = never;
  feeder::Lamp lamp_ = feeder::Lamp::dark;
};

}  // namespace gfpulse::safety
