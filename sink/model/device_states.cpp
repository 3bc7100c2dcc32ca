// The model's state table, and its play head.
#include <algorithm>

#include "sink/model/device_model.hpp"

namespace gfpulse::sink {

Error DeviceModel::run() {
  if (state_ != State::disabled && state_ != State::idle) {
    return Error::operation_not_permitted;
  }
  if (ring_.unplayed() == 0) {
    return Error::no_message_available;
  }
  state_ = State::running;
  clock_ = PlayClock(now_, stored(Attribute::step_freq), options_.clock_error_ppm);
  ring_.start_run();
  gate_.start_run();
  awaits_power_ = true;
  ++facts_.runs;
  if (witness_.run_began) {
    witness_.run_began();
  }
  return ok;
}

Error DeviceModel::stop() {
  if (state_ == State::running) {
    gate_.disconnect();
    clock_.start_ramp(now_, stored(Attribute::ramp_rate));
  } else if (state_ == State::underrun) {
    ring_.mark_leftovers();
    state_ = State::idle;
  }
  return state_ == State::fault ? Error::operation_not_permitted : ok;
}

Error DeviceModel::halt() {
  if (state_ == State::running) {
    end_run(State::idle, RunEnd::halted);
  }
  return state_ == State::underrun || state_ == State::fault ? Error::operation_not_permitted : ok;
}

Error DeviceModel::enable() {
  if (state_ == State::running || state_ == State::underrun || heeded_fault_lines() != 0) {
    return Error::operation_not_permitted;
  }
  if (state_ == State::fault) {
    ring_.mark_leftovers();
    stored(Attribute::faults) = 0;
  }
  state_ = State::idle;
  return ok;
}

Error DeviceModel::disable() {
  if (state_ == State::running) {
    end_run(State::disabled, RunEnd::halted);
  } else if (state_ == State::fault || state_ == State::disabled) {
    return ok;
  }
  state_ = State::disabled;
  gate_.lock();
  return ok;
}

std::int64_t DeviceModel::heeded_fault_lines() const {
  return fault_lines_ & ~value_of(Attribute::ignored_faults);
}

void DeviceModel::check_fault_lines() {
  const std::int64_t heeded = heeded_fault_lines();
  if (heeded == 0) {
    return;
  }
  stored(Attribute::faults) |= heeded;
  if (state_ == State::running) {
    end_run(State::fault, RunEnd::fault);
  }
  state_ = State::fault;
}

void DeviceModel::trip_dead_man() {
  using enum Attribute;
  end_run(State::idle, RunEnd::halted);
  for (const Attribute output : {x_step_current, y_step_current, red_led, green_led, blue_led, heater_pwm}) {
    stored(output) = 0;
  }
  stored(z_enable) = 1;
  ++facts_.dead_man_trips;
}

void DeviceModel::end_run(State next, RunEnd how) {
  state_ = next;
  gate_.disconnect();
  const bool ran_dry = how == RunEnd::end_of_data || how == RunEnd::underrun;
  ring_.end_run(ran_dry);
  if (witness_.run_ended) {
    witness_.run_ended(now_, how);
  }
}

void DeviceModel::advance(Instant now) {
  while (now_ < now) {
    const Instant ramp_step = state_ == State::running ? clock_.next_change() : never;
    play_until(std::min({now, ramp_step, next_publication_}));
    if (now_ == ramp_step && state_ == State::running && !clock_.slow_down()) {
      end_run(State::idle, RunEnd::ramped);
    }
    if (now_ == next_publication_) {
      publish_light_samples();
    }
  }
}

// The share of the last second that was lit, in 255ths, rounded up.
void DeviceModel::publish_light_samples() {
  constexpr std::int64_t samples = 255;
  const std::int64_t hertz = stored(Attribute::step_freq);
  const Ticks lit = stray_light_ ? hertz : facts_.lit_ticks - lit_ticks_published_;
  stored(Attribute::laser_on_sampled) = std::min(samples, (lit * samples + hertz - 1) / hertz);
  lit_ticks_published_ = facts_.lit_ticks;
  next_publication_ += std::chrono::seconds(1);
}

void DeviceModel::play_until(Instant until) {
  const Ticks raised = state_ == State::running ? clock_.ticks_by(until) : 0;
  while (state_ == State::running && ring_.ticks_in_run() < raised) {
    now_ = std::clamp(clock_.time_of(ring_.ticks_in_run() + 1), now_, until);
    if (ring_.unplayed() > 0) {
      account(ring_.play(raised - ring_.ticks_in_run()));
    } else if (stored(Attribute::streaming) != 0) {
      ++facts_.underruns;
      end_run(State::underrun, RunEnd::underrun);
    } else {
      end_run(State::idle, RunEnd::end_of_data);
    }
  }
  now_ = until;
}

void DeviceModel::account(const PulseRing::Stretch& stretch) {
  facts_.played += stretch.tally;
  facts_.lit_ticks += gate_.passes() ? stretch.tally.fire_ticks : 0;
  facts_.leftovers_replayed += stretch.leftovers;
  facts_.power_bytes_discarded += stretch.discarded;
  for (const Axis axis : all_axes) {
    position_[axis] += stretch.tally.net_steps[axis];
  }
  if (awaits_power_ && stretch.tally.power_bytes + stretch.tally.fire_ticks > 0) {
    const auto first = std::ranges::find_if(
        stretch.bytes, [](pulse::Byte byte) { return pulse::is_power(byte) || pulse::fires(byte); });
    facts_.runs_fired_before_power += pulse::fires(*first) ? 1 : 0;
    awaits_power_ = false;
  }
  if (witness_.emitted) {
    witness_.emitted(gate_.passes() ? stretch.bytes : darkened(stretch.bytes));
  }
}

pulse::Bytes DeviceModel::darkened(pulse::Bytes bytes) {
  darkened_.assign(bytes.begin(), bytes.end());
  pulse::strip_fire(darkened_);
  return darkened_;
}

}  // namespace gfpulse::sink
