#include <fmt/core.h>

#include <algorithm>

#include "feeder/stream.hpp"

namespace gfpulse::feeder {

void Stream::start_device_run(Instant now) {
  reader_.look();
  wake_at_ = finishing_ ? never : reader_.request().value_or(never);
  if (now < wake_at_) {
    return;
  }
  if (!device_.ours()) {
    fault(now, "the pulse device was not taken back after homing");
    return;
  }
  if (!currents_.driving()) {
    // That can take milliseconds, so the run starts at the next call, by a fresh reading of the clock.
    wake_at_ = now;
    if (Trouble trouble = trouble_with("setting the step currents", currents_.drive())) {
      fault(now, *trouble);
    }
    return;
  }
  if (Trouble trouble = check_ready()) {
    fault(now, *trouble);
    return;
  }
  const Ticks pad = options_.tick_rate.ticks_in(options_.depth);
  if (!went_through(now, device_.append(reader_.stage_lead_in(pad)))) {
    return;
  }
  reader_.commit();
  if (Trouble trouble = start_playing()) {
    fault(now, *trouble);
    return;
  }
  unlocks_before_run_ = latch_.unlocks();
  drift_.restart(now);
  begin_run(now, reader_.tick(), now);
}

// A `run` that is refused counts all the same if the device is then running.
Trouble Stream::start_playing() {
  if (Trouble trouble = device_.set(sink::Attribute::streaming, 1)) {
    return trouble;
  }
  const sink::Error error = device_.run();
  if (error != sink::ok && device_.sink().state().value == sink::State::running) {
    return std::nullopt;
  }
  return trouble_with(sink::Attribute::run, error);
}

// The device must be still, and hold nothing that would lead the run.
Trouble Stream::check_ready() {
  const auto [error, state] = device_.sink().state();
  if (error != sink::ok) {
    return trouble_with(sink::Attribute::state, error);
  }
  if (state == sink::State::underrun && !latch_.held_unlocked()) {
    reports_.emplace_back(PositionDoubted{});
    device_.saw_underrun();  // So that the next stop does not report it again.
    const Trouble trouble = device_.set(sink::Attribute::stop, 1);
    return trouble ? trouble : trouble_with("clearing the ring", device_.clear_ring());
  }
  // `run` would turn the rail on, which is for the supervisor alone.
  if (state != sink::State::idle && (state != sink::State::disabled || options_.inherited)) {
    return fmt::format("the device's state is {} at the start of a run", name_of(state));
  }
  return device_.check_ring(0);
}

// FIRE is connected only as a device run starts, so after an unlock the old one has to end. So has one that
// we come to so late that the producer could not catch up in what is left of the queue.
bool Stream::may_continue(Instant now) const {
  const auto request = reader_.request();
  return request && !finishing_ && !unlocked_during_run() && now - *request <= options_.depth / 4 * 3;
}

// The pad is the true gap, so the queue is as deep as it was. It goes in ahead of `streaming`, or a ring
// that ran dry in between would count as an underrun.
void Stream::continue_device_run(Instant now) {
  const TickRate rate = options_.tick_rate;
  const Instant first_due = std::max(*reader_.request(), written_until_);
  const Ticks gap =
      std::clamp<Ticks>(rate.ticks_in(first_due - written_until_), 1, rate.ticks_in(options_.depth));
  const pulse::Bytes lead_in = reader_.stage_lead_in(gap);
  if (!went_through(now, device_.append(lead_in))) {
    return;
  }
  reader_.commit();
  if (Trouble trouble = device_.set(sink::Attribute::streaming, 1)) {
    fault(now, *trouble);
    return;
  }

  const auto state = device_.sink().state();
  if (state && state.value == sink::State::idle) {
    // It ended just ahead of the pad. Take that back, and start anew.
    Trouble trouble = device_.check_ring(std::ssize(lead_in));
    trouble = trouble ? trouble : trouble_with("clearing the ring", device_.clear_ring());
    phase_ = Phase::idle;
    if (trouble) {
      fault(now, *trouble);
    }
  } else if (expect_state(now, state, sink::State::running)) {
    begin_run(now, reader_.tick(), first_due);
  }
}

void Stream::begin_run(Instant now, Ticks tick, Instant due) {
  reader_.accept_request();
  pace_ = {reader_.run(), tick, due};
  reports_.emplace_back(pace_);
  phase_ = Phase::feeding;
  end_seen_at_ = never;
  wake_at_ = std::min(now + pass_period_, due + lateness_limit());
}

}  // namespace gfpulse::feeder
