#include "feeder/takeover.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "feeder/settling.hpp"

namespace gfpulse::feeder {
namespace {

// The factory's ramp at the factory's tick, scaled so that a stop takes the same time at any tick.
std::int64_t ramp_rate_for(TickRate rate) {
  return std::clamp<std::int64_t>(125'000 * rate.hertz / 28'160, 10'000, 500'000);
}

}  // namespace

Takeover::Takeover(Instant now, const Options& options, Device& device, Latch& latch, Currents& currents)
    : options_(options), device_(device), latch_(latch), currents_(currents), next_step_at_(now) {}

bool Takeover::advance(Instant now) {
  while (step_ != Step::over && now >= next_step_at_) {
    if (step_ == Step::open) {
      trouble_ = open(now);
    } else if (step_ == Step::lock) {
      latch_.relock();
      step_ = Step::await_lock;
    } else if (step_ == Step::await_lock) {
      trouble_ = await_lock(now);
    } else {
      trouble_ = await_rest(now);
    }
    step_ = trouble_ ? Step::over : step_;
  }
  return step_ == Step::over;
}

Trouble Takeover::open(Instant now) {
  if (Trouble trouble = trouble_with("opening the pulse device", device_.sink().open())) {
    return trouble;
  }
  if (Trouble trouble = trouble_with("arming the dead-man", device_.sink().arm_dead_man())) {
    return trouble;
  }
  step_ = Step::lock;
  if (options_.inherited || options_.rail_settle <= Duration::zero()) {
    return std::nullopt;
  }
  // Whoever had the device may just have dropped the rail, and a quick off and on wedges the motor drivers.
  next_step_at_ = now + options_.rail_settle;
  return device_.set(sink::Attribute::disable, 1);
}

Trouble Takeover::await_lock(Instant now) {
  if (latch_.lock_in_doubt()) {
    next_step_at_ = now + Settling::poll_period;
    return std::nullopt;
  }
  step_ = Step::await_rest;
  return latch_.stuck() ? Trouble("the laser latch does not lock") : std::nullopt;
}

// A process that was killed may have left the device running, or in an underrun.
Trouble Takeover::await_rest(Instant now) {
  const auto [error, state] = device_.sink().state();
  if (error != sink::ok) {
    return trouble_with(sink::Attribute::state, error);
  }
  if (state != sink::State::running && state != sink::State::underrun) {
    step_ = Step::over;
    return configure();
  }
  if (now >= give_up_at_) {
    return "the device does not come to rest";
  }
  give_up_at_ = std::min(give_up_at_, now + Settling::patience);
  next_step_at_ = now + Settling::poll_period;
  return device_.set(sink::Attribute::stop, 1);
}

Trouble Takeover::configure() {
  using enum sink::Attribute;
  using Setting = std::pair<sink::Attribute, std::int64_t>;
  constexpr int mixed_decay = 1;
  constexpr int half_steps = 1;
  constexpr int motor_on = 0;
  for (const auto& [attribute, value] :
       std::initializer_list<Setting>{{x_mode, options_.microsteps},
                                      {y_mode, options_.microsteps},
                                      {x_decay, mixed_decay},
                                      {y_decay, mixed_decay},
                                      {motor_lock, 0},
                                      {z_mode, half_steps},
                                      {z_enable, motor_on},
                                      {step_freq, options_.tick_rate.hertz},
                                      {ramp_rate, ramp_rate_for(options_.tick_rate)},
                                      {streaming, 0}}) {
    // With no head the gantry may still move.
    const sink::Error error = device_.sink().set(attribute, value);
    const bool headless = error == sink::Error::no_such_file_or_directory && is_on_head(attribute);
    if (error != sink::ok && !headless) {
      return trouble_with(attribute, error);
    }
  }
  currents_.forget();
  if (Trouble trouble = trouble_with("setting the step currents", currents_.hold())) {
    return trouble;
  }
  if (!options_.inherited) {
    device_.set(enable, 1);  // Refused while a motor driver is at fault, which the first run then reports.
  }
  return device_.adopt();
}

}  // namespace gfpulse::feeder
