#include "feeder/feeder.hpp"

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "feeder/button_lamp.hpp"
#include "feeder/currents.hpp"
#include "feeder/device.hpp"
#include "feeder/emission_watch.hpp"
#include "feeder/inbox.hpp"
#include "feeder/latch.hpp"
#include "feeder/stream.hpp"
#include "feeder/takeover.hpp"

namespace gfpulse::feeder {

class Feeder::Core {
 public:
  Core(Instant now, const Options& options, sink::Sink& sink, TickQueue& queue)
      : options_(options),
        device_(sink),
        latch_(sink),
        currents_(sink, options.motors_released),
        lamp_(sink),
        emission_(sink),
        stream_(options_, queue, device_, latch_, currents_, reports_),
        takeover_(std::in_place, now, options_, device_, latch_, currents_) {}

  void submit(Instant now, const Command& command) {
    if (std::holds_alternative<Lock>(command)) {
      latch_.lock();
    } else if (std::holds_alternative<Stop>(command)) {
      device_.stop_at_once();
    }
    inbox_.post(now, {command, latch_.ticket()});
  }

  void advance(Instant now);
  [[nodiscard]] Instant next_deadline() const;

  std::optional<Report> next_report() {
    if (reports_.empty()) {
      return std::nullopt;
    }
    Report report = std::move(reports_.front());
    reports_.pop_front();
    return report;
  }

  [[nodiscard]] const Trouble& start_failure() const { return start_failure_; }

 private:
  enum class Life { starting, serving, finishing, locking, over };

  void take(Instant now, const Inbox::Entry& entry);
  void fall_back(const CoolingFallback& fallback);
  void take_over(Instant now);
  void serve(Instant now);
  void do_chores(Instant now);
  [[nodiscard]] bool carry_out(Chore chore);  // True if it succeeded.
  void start_finishing(Instant now);
  void finish(Instant now);

  const Options options_;
  Inbox inbox_;
  std::vector<Inbox::Entry> entries_;
  std::deque<Report> reports_;
  std::deque<Chore> chores_;

  Device device_;
  Latch latch_;
  Currents currents_;
  ButtonLamp lamp_;
  EmissionWatch emission_;
  Stream stream_;
  std::optional<Takeover> takeover_;

  Life life_ = Life::starting;
  Trouble start_failure_;
};

void Feeder::Core::advance(Instant now) {
  inbox_.collect(entries_);
  if (life_ == Life::over) {
    return;
  }
  for (const Inbox::Entry& entry : entries_) {
    take(now, entry);
  }
  latch_.retry_lock(now);
  take_over(now);
  if (life_ == Life::serving && !takeover_) {
    serve(now);
  }
  if (life_ == Life::finishing || life_ == Life::locking) {
    finish(now);
  }
  lamp_.advance(now);
  latch_.retry_lock(now);  // Schedules the retry of a lock that has just failed.
}

Instant Feeder::Core::next_deadline() const {
  if (life_ == Life::over) {
    return never;
  }
  const Instant always = std::min({inbox_.waiting_since(), latch_.next_deadline(), lamp_.next_deadline()});
  if (takeover_) {
    return std::min(always, takeover_->next_deadline());
  }
  return std::min(
      {always, stream_.next_deadline(), life_ == Life::serving ? emission_.next_deadline() : never});
}

// Wake and Lock need no more than the `advance` that brings them.
void Feeder::Core::take(Instant now, const Inbox::Entry& entry) {
  const Command& command = entry.command;
  if (std::holds_alternative<Stop>(command)) {
    stream_.stop(now);
  } else if (life_ > Life::serving) {
    return;
  } else if (std::holds_alternative<Recover>(command)) {
    stream_.recover(now);
  } else if (std::holds_alternative<Finish>(command)) {
    start_finishing(now);
  } else if (const auto* unlock = std::get_if<Unlock>(&command)) {
    latch_.ask_to_unlock(*unlock, entry.latch_ticket);
  } else if (const auto* chore = std::get_if<Chore>(&command)) {
    chores_.push_back(*chore);
  } else if (const auto* lamp = std::get_if<Lamp>(&command)) {
    lamp_.show(now, *lamp);
  } else if (const auto* fallback = std::get_if<CoolingFallback>(&command)) {
    fall_back(*fallback);
  }
}

// The fans' levels are those of the factory's cut.
void Feeder::Core::fall_back(const CoolingFallback& fallback) {
  device_.set(sink::Attribute::heater_pwm, 0);
  if (fallback.fans) {
    device_.set(sink::Attribute::air_assist_pwm, 1023);
    device_.set(sink::Attribute::exhaust_pwm, 65535);
    device_.set(sink::Attribute::intake_pwm, 43278);
  }
}

void Feeder::Core::take_over(Instant now) {
  if (!takeover_ || !takeover_->advance(now)) {
    return;
  }
  const Trouble trouble = takeover_->trouble();
  takeover_.reset();
  if (trouble) {
    device_.give_up();
  }
  if (life_ == Life::serving) {
    reports_.emplace_back(Done{Chore::retake_device, !trouble});
  } else if (trouble) {
    start_failure_ = trouble;
    reports_.emplace_back(Interrupted{Interrupted::Cause::fault, {}, *trouble});
    reports_.emplace_back(Finished{});
    life_ = Life::over;
  } else {
    life_ = Life::serving;
  }
}

void Feeder::Core::serve(Instant now) {
  using enum Stream::Phase;
  const bool may_unlock = device_.ours() && stream_.phase() != faulted;
  if (const auto answer = latch_.try_unlock(now, may_unlock)) {
    reports_.emplace_back(*answer);
  }
  stream_.advance(now);

  const bool may_fault = stream_.phase() == idle || stream_.phase() == feeding || stream_.phase() == draining;
  if (may_fault && !device_.stop_pending() && latch_.take_alarm()) {
    stream_.fault(now, "the laser latch does not lock");
  }
  do_chores(now);
  if (options_.watches_emission && emission_.senses_light(now, latch_.held_unlocked())) {
    latch_.relock();
    reports_.emplace_back(Emission{});
  }
}

// All but the probe wait for the device to play out what it has.
void Feeder::Core::do_chores(Instant now) {
  using enum Stream::Phase;
  const bool busy = stream_.phase() == feeding || stream_.phase() == draining || stream_.phase() == settling;
  while (!chores_.empty() && !takeover_ && (!busy || chores_.front() == Chore::probe_head)) {
    const Chore chore = chores_.front();
    chores_.pop_front();
    if (chore == Chore::retake_device && !device_.ours()) {
      takeover_.emplace(now, options_, device_, latch_, currents_);
    } else {
      reports_.emplace_back(Done{chore, carry_out(chore)});
    }
  }
}

bool Feeder::Core::carry_out(Chore chore) {
  switch (chore) {
    case Chore::probe_head:
      return device_.sink().get(sink::Attribute::hall_sensor).error == sink::ok;
    case Chore::zero_counters:
      return device_.ours() && device_.zero_steps() == sink::ok;
    case Chore::release_motors:
    case Chore::energize_motors:
      return currents_.set_released(chore == Chore::release_motors) == sink::ok;
    case Chore::lend_device:
      latch_.relock();
      if (latch_.lock_in_doubt() || latch_.stuck()) {
        return false;
      }
      device_.give_up();
      return true;
    case Chore::retake_device:
      return true;  // It is ours already.
  }
  return false;
}

void Feeder::Core::start_finishing(Instant now) {
  takeover_.reset();
  life_ = Life::finishing;
  latch_.forget_unlock();
  lamp_.show(now, Lamp::dark);
  stream_.finish(now);
}

// The rail stays up.
void Feeder::Core::finish(Instant now) {
  stream_.advance(now);
  if (stream_.phase() == Stream::Phase::faulted) {
    stream_.finish(now);
  }
  if (life_ == Life::finishing && stream_.phase() == Stream::Phase::idle) {
    life_ = Life::locking;
    latch_.relock();
  }
  if (life_ == Life::locking && !latch_.lock_in_doubt()) {
    life_ = Life::over;
    device_.give_up();
    reports_.emplace_back(Finished{});
  }
}

Feeder::Feeder(Instant now, const Options& options, sink::Sink& sink, TickQueue& queue)
    : core_(std::make_unique<Core>(now, options, sink, queue)) {}

Feeder::~Feeder() = default;

void Feeder::submit(Instant now, const Command& command) { core_->submit(now, command); }
void Feeder::advance(Instant now) { core_->advance(now); }
Instant Feeder::next_deadline() const { return core_->next_deadline(); }
std::optional<Report> Feeder::next_report() { return core_->next_report(); }
const std::optional<std::string>& Feeder::start_failure() const { return core_->start_failure(); }

}  // namespace gfpulse::feeder
