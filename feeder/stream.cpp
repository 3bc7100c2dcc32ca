#include "feeder/stream.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gfpulse::feeder {
namespace {

// Half a second of tries, when the driver has no room for a write.
constexpr int most_refusals = 250;
constexpr Duration write_back_off = std::chrono::milliseconds(2);

constexpr Duration drain_poll_period = std::chrono::milliseconds(2);

// A producer that is catching up marks an `end` and the next `begin` in one go, and must not be caught
// between the two. On time, it marks the `end` well ahead, and this costs nothing.
constexpr Duration end_grace = std::chrono::milliseconds(1);

}  // namespace

Stream::Stream(const Options& options, TickQueue& queue, Device& device, Latch& latch, Currents& currents,
               std::deque<Report>& reports)
    : options_(options),
      device_(device),
      latch_(latch),
      currents_(currents),
      reports_(reports),
      reader_(queue),
      drift_(options),
      pass_period_(std::min(options.pass_period, options.depth / 2)) {}

Instant Stream::next_deadline() const {
  if (device_.stop_pending()) {
    return never;  // The command is on its way, and its thread needs the processor to deliver it.
  }
  return settling_ ? settling_->next_deadline() : std::max(wake_at_, retry_at_);
}

void Stream::advance(Instant now) {
  if (device_.stop_pending() || now < retry_at_) {
    return;
  }
  if (phase_ == Phase::settling) {
    settle(now);
  }
  if (phase_ == Phase::feeding) {
    feed(now);
  }
  if (phase_ == Phase::draining) {
    drain(now);
  }
  if (phase_ == Phase::idle) {
    start_device_run(now);
  }
  if ((phase_ == Phase::starved || phase_ == Phase::faulted) && now >= wake_at_) {
    wake_at_ = never;
    currents_.hold();
  }
}

void Stream::feed(Instant now) {
  if (!expect_state(now, device_.sink().state(), sink::State::running)) {
    return;
  }
  if (const auto correction = drift_.correction(now, device_)) {
    pace_.due += *correction;
    reports_.emplace_back(pace_);
  }
  backed_up_at_ = reader_.backed_up() ? now : backed_up_at_;
  bridge_runs(now);
  if (!write_due_ticks(now)) {
    return;
  }
  drift_.note(now, device_, due(reader_.tick()));
  wake_at_ = std::min(now + pass_period_, drift_.next_deadline());

  if (const auto end = reader_.end(); end && (reader_.tick() == *end || now < due(*end))) {
    const Instant close_at = std::max(due(*end), reader_.request() ? now : end_seen_at_ + end_grace);
    wake_at_ = std::min(wake_at_, close_at);
    if (now >= close_at) {
      end_run(now);
    }
    return;
  }
  // A producer that had to wait for room, behind a stalled write, was not late.
  const Instant too_late = std::max(due(reader_.tick()), backed_up_at_) + lateness_limit();
  wake_at_ = std::min(wake_at_, too_late);
  if (now >= too_late) {
    starve(now, now - due(reader_.tick()));
  }
}

// A run that was asked for before the last one's end was due follows on as if they were one.
void Stream::bridge_runs(Instant now) {
  reader_.look();
  while (reader_.end() && reader_.request() && *reader_.request() <= due(*reader_.end()) &&
         !unlocked_during_run()) {
    begin_run(now, *reader_.end(), due(*reader_.end()));
  }
  end_seen_at_ = reader_.end() ? std::min(end_seen_at_, now) : never;
}

// After a stall the backlog still goes out in short writes, each through the gate as it then stands. A
// quarter over a pass lets one that is a little late make do with a single write.
bool Stream::write_due_ticks(Instant now) {
  const Ticks until = pace_.tick + options_.tick_rate.ticks_in(now - pace_.due);
  const Ticks most = options_.tick_rate.ticks_in(pass_period_) * 5 / 4 + 1;
  while (!device_.stop_pending()) {
    const pulse::Bytes bytes = reader_.stage(std::min(until, reader_.tick() + most), latch_.held_unlocked());
    if (!bytes.empty() && !went_through(now, device_.append(bytes))) {
      return false;
    }
    reader_.commit();
    if (bytes.empty()) {
      return true;
    }
  }
  return false;
}

// If not, the write is to be tried again, or the stream has faulted.
bool Stream::went_through(Instant now, sink::Error error) {
  using enum sink::Error;
  if (error == sink::ok) {
    refusals_ = 0;
    return true;
  }
  const bool transient =
      error == interrupted || error == not_enough_memory || error == resource_unavailable_try_again;
  if (transient && ++refusals_ <= most_refusals) {
    wake_at_ = retry_at_ = error == interrupted ? now : now + write_back_off;
  } else {
    fault(now, *trouble_with("writing to the pulse device", error));
  }
  return false;
}

void Stream::end_run(Instant now) {
  const Ticks closing = device_.ends_lit() ? 1 : 0;
  if (!went_through(now, device_.darken())) {
    return;
  }
  if (Trouble trouble = device_.set(sink::Attribute::streaming, 0)) {
    fault(now, *trouble);
    return;
  }
  written_until_ = due(reader_.tick() + closing);
  phase_ = Phase::draining;
  wake_at_ = now;
}

void Stream::drain(Instant now) {
  reader_.look();
  const bool continuing = may_continue(now);
  if (now < wake_at_ && !continuing) {
    return;
  }
  const auto state = device_.sink().state();
  if (state && state.value == sink::State::running) {
    // The device finds its ring empty one tick after the last.
    const Instant expected_end = written_until_ + options_.depth + options_.tick_rate.time_of(2);
    wake_at_ = now < expected_end ? expected_end : now + drain_poll_period;
    if (continuing) {
      continue_device_run(now);
    } else if (now > expected_end + Settling::patience) {
      fault(now, "the device plays on past the end of its stream");
    }
    return;
  }
  if (!expect_state(now, state, sink::State::idle)) {
    return;
  }
  if (Trouble trouble = device_.check_ring(0)) {
    fault(now, *trouble);
    return;
  }
  phase_ = Phase::idle;
  if (!reader_.request() || finishing_) {
    currents_.hold();
  }
  reports_.emplace_back(Played{reader_.run()});
}

bool Stream::expect_state(Instant now, sink::Reading<sink::State> state, sink::State expected) {
  if (!state) {
    fault(now, *trouble_with(sink::Attribute::state, state.error));
  } else if (state.value != expected) {
    fault(now, fmt::format("the device's state is {}, not {}", name_of(state.value), name_of(expected)));
  }
  return state && state.value == expected;
}

}  // namespace gfpulse::feeder
