#include <utility>

#include "feeder/stream.hpp"

namespace gfpulse::feeder {

// What is queued plays out, and then the motors stop dead. That is better than a pad in mid-move, which
// would stop them just the same and then restart them at full speed.
void Stream::starve(Instant now, Duration behind) {
  Trouble trouble = trouble_with("writing to the pulse device", device_.darken());
  trouble = trouble ? trouble : device_.set(sink::Attribute::streaming, 0);
  if (trouble) {
    fault(now, *trouble);
    return;
  }
  interrupt(now, Phase::starved, {Interrupted::Cause::late_producer, behind, "step generation fell behind"});
}

void Stream::fault(Instant now, std::string detail) {
  if (device_.stop_pending()) {
    return;  // The other thread's `stop` explains it, and Settling finds out what else is wrong.
  }
  latch_.relock();
  if (device_.ours()) {
    device_.set(sink::Attribute::stop, 1);
    device_.set(sink::Attribute::streaming, 0);
    device_.darken();
  }
  interrupt(now, Phase::faulted, {Interrupted::Cause::fault, {}, std::move(detail)});
}

// The acknowledgment may be long in coming, and the motors are not to heat at their run current until then.
void Stream::interrupt(Instant now, Phase phase, Interrupted report) {
  constexpr Duration longest_ramp = std::chrono::milliseconds(400);
  phase_ = phase;
  wake_at_ = device_.ours() ? now + options_.depth + longest_ramp : never;
  reports_.emplace_back(std::move(report));
}

void Stream::stop(Instant now) {
  ++settled_owed_;
  const bool write_stop = !device_.acknowledge_stop();
  start_settling(now, write_stop);
}

void Stream::recover(Instant now) {
  ++settled_owed_;
  const bool write_stop = phase_ == Phase::faulted || phase_ == Phase::feeding;  // A starved run plays out.
  start_settling(now, write_stop);
}

void Stream::finish(Instant now) {
  finishing_ = true;
  if (phase_ != Phase::draining && phase_ != Phase::settling) {
    const bool write_stop = phase_ != Phase::idle;
    start_settling(now, write_stop);
  }
}

void Stream::start_settling(Instant now, bool write_stop) {
  if (!settling_) {
    settling_.emplace(now, device_, !options_.inherited);
    loss_reported_ = phase_ == Phase::faulted;
  }
  if (write_stop) {
    settling_->stop();
  }
  phase_ = Phase::settling;
  refusals_ = 0;
  retry_at_ = Instant::min();
}

void Stream::settle(Instant now) {
  const auto outcome = settling_->advance(now);
  if (!outcome) {
    return;
  }
  settling_.reset();
  phase_ = Phase::idle;
  reader_.drop_all();
  if (device_.ours()) {
    currents_.hold();
  }
  if (outcome->stopped_dead && !loss_reported_) {
    reports_.emplace_back(PositionDoubted{});
  }
  for (; settled_owed_ > 0; --settled_owed_) {
    reports_.emplace_back(Settled{outcome->played});
  }
}

}  // namespace gfpulse::feeder
