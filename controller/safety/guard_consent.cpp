// What the operator and the sender can do to a job: hold it, resume it, consent to it and leave it.
#include <fmt/core.h>

#include "controller/safety/guard.hpp"

namespace gfpulse::safety {
namespace {

constexpr std::string_view blocked = "laser fire blocked";
constexpr std::string_view gate_closed = "a cooling gate is closed";
constexpr std::string_view awaits_acknowledge = "a fault waits for its Acknowledge on the control panel";

std::string stays_held(std::string_view cause) {
  return fmt::format("{}: {} - the job stays held", blocked, cause);
}

std::string cause_of(Window::Setback setback, double acknowledgment_wait_s) {
  switch (setback) {
    case Window::Setback::cooling_fault_unacknowledged:
      return std::string(awaits_acknowledge);
    case Window::Setback::cooling_silent:
      return fmt::format("the cooling service did not take the job within {:g} s (the fans at their floors?)",
                         acknowledgment_wait_s);
    case Window::Setback::no_head:
      return "no head detected";
    case Window::Setback::no_switches:
      return "no switch device (the button cannot be read)";
    case Window::Setback::latch_stuck:
      return "the laser latch did not unlock";
    default:
      return std::string(gate_closed);
  }
}

}  // namespace

using motion::State;

void Guard::watch_button(Instant now) {
  const bool pressed = switches_.take_press();
  // The press that consents does not also pause or resume.
  if (pressed && !is_arming(window_.phase()) && !cooling_.verdict().button_reserved) {
    if (cycle_.state() == State::run) {
      cycle_.hold(State::hold);
      outbox_.inform("button pressed - job paused");
    } else if (cycle_.state() == State::hold && !cycle_.held_at_rest()) {
      hold(now);  // The head still moves, so the operator means it to stop.
    } else if (cycle_.state() == State::hold) {
      resume(now, Resumer::button);
    }
  }
  if (pressed && window_.phase() == Phase::prompting && cooling_.verdict().button_reserved) {
    outbox_.warn("the control panel has the button - this press does not start the laser");
  }
  pursue_arming(now, pressed);
}

void Guard::pursue_arming(Instant now, bool pressed) {
  const bool was_armed = armed();
  if (const auto setback = window_.pursue(now, pressed, cycle_.producer().played())) {
    handle_setback(now, *setback);
  } else if (armed() && !was_armed) {
    finish_arming();
  }
}

void Guard::finish_arming() {
  keys_ = files_.config().laser;
  apply_dose();
  cycle_.beam().arm(keys_);
  if (keys_.floor_percent() == 0) {
    outbox_.warn("laser floor is 0: the bottom of the S range will not fire");
  }
  outbox_.inform(fmt::format("laser armed ({}, floor {:g} %, curve {})", config::name(keys_.model),
                             keys_.floor_percent(), keys_.curve.name));
  if (window_.purpose() == Window::Purpose::resume) {
    resume_motion();
  }
}

void Guard::handle_setback(Instant now, Window::Setback setback) {
  const bool resuming = window_.purpose() == Window::Purpose::resume;
  if (setback == Window::Setback::no_press) {
    constexpr std::string_view timed_out = "laser arm timed out waiting for the button";
    if (resuming) {
      outbox_.warn(fmt::format("{} - the job stays held", timed_out));
    } else {
      refuse(now, timed_out);
    }
    return;
  }
  const std::string cause = cause_of(setback, window_.acknowledgment_wait_s());
  const Cooling::Tier tier = cooling_.tier(now);
  const bool may_clear =
      (setback == Window::Setback::cooling_gate && tier == Cooling::Tier::pause) ||
      (setback == Window::Setback::cooling_fault_unacknowledged && tier != Cooling::Tier::fail);
  if (resuming && may_clear) {
    outbox_.warn(stays_held(cause));
  } else {
    refuse(now, fmt::format("{}: {}", blocked, cause));
  }
}

void Guard::hold(Instant now) {
  if (cycle_.state() == State::idle || cycle_.state() == State::run) {
    cycle_.hold(State::hold);
  } else if (rearming()) {
    close(now);
    outbox_.warn("feed hold - the resume is canceled");
  } else if (cooling_holds_job_) {
    cooling_holds_job_ = false;
    outbox_.inform("feed hold - the job stays held when the cooling verdict clears; resume with ~");
  }
}

void Guard::resume(Instant now) { resume(now, Resumer::sender); }

void Guard::resume(Instant now, Resumer resumer) {
  const bool door_in_the_way = cycle_.state() == State::door && (undecided_door_ || switches_.breach());
  if (!cycle_.held_at_rest() || rearming() || door_in_the_way) {
    return;
  }
  if (laser_ != gcode::Laser::off && window_.phase() == Phase::closed) {
    cooling_holds_job_ = false;
    if (resumer == Resumer::button) {
      outbox_.inform("button pressed - the job re-arms before it resumes");
    }
    window_.want_fire(now, Window::Purpose::resume);
    return;
  }
  const bool unacknowledged =
      armed() && cooling_.tier(now) != Cooling::Tier::stale && cooling_.verdict().ack_wait;
  if (unacknowledged || cooling_holds(now)) {
    outbox_.warn(stays_held(unacknowledged ? awaits_acknowledge : gate_closed));
    return;
  }
  if (resumer == Resumer::button) {
    outbox_.inform("button pressed - job resumed");
  }
  resume_motion();
}

void Guard::resume_motion() {
  cooling_holds_job_ = false;
  if (laser_ != gcode::Laser::off) {
    outbox_.tell("Restoring spindle");
  }
  outbox_.clear_message();
  cycle_.resume();
}

// Consent belongs to one connection.
void Guard::on_sender_change(Instant now) {
  if (armed()) {
    close_and_hold(now, "sender changed - job held, laser disarmed; a resume re-arms");
  } else if (rearming()) {
    close(now);
    outbox_.warn("sender changed - the resume is canceled; the job stays held");
  } else if (is_arming(window_.phase())) {
    refuse(now, sender_changed_during_arm);
  }
}

}  // namespace gfpulse::safety
