#include "feeder/latch.hpp"

#include <algorithm>
#include <utility>

namespace gfpulse::feeder {
namespace {

constexpr Duration latch_retry = std::chrono::milliseconds(10);
constexpr Duration stuck_latch_retry = std::chrono::seconds(1);

}  // namespace

void Latch::lock() {
  ++locks_;
  write_lock();
}

void Latch::relock() {
  unlocked_under_.reset();
  write_lock();
}

void Latch::write_lock() {
  if (sink_.set(sink::Attribute::laser_latch, 1) != sink::ok) {
    lock_failed_ = true;
  }
}

void Latch::retry_lock(Instant now) {
  if (lock_failed_.exchange(false) && lock_tries_ == 0) {
    lock_tries_ = 1;
    lock_retry_at_ = now + latch_retry;
  }
  if (now < lock_retry_at_) {
    return;
  }
  if (sink_.set(sink::Attribute::laser_latch, 1) == sink::ok) {
    alarm_ = false;  // It waited behind another fault, and would now only undo the recovery.
    lock_tries_ = 0;
    lock_retry_at_ = never;
    return;
  }
  alarm_ = alarm_ || lock_tries_ == most_tries - 1;
  lock_tries_ = std::min(lock_tries_ + 1, most_tries);
  lock_retry_at_ = now + (stuck() ? stuck_latch_retry : latch_retry);
}

void Latch::ask_to_unlock(const Unlock& unlock, std::int64_t ticket) {
  request_ = {unlock.generation, ticket};
}

std::optional<Unlocked> Latch::try_unlock(Instant now, bool permitted) {
  if (request_ && request_->ticket != locks_) {
    request_.reset();
  }
  if (!request_ || (request_->tries > 0 && now < request_->retry_at)) {
    return std::nullopt;
  }
  request_->retry_at = lock_in_doubt() ? now + latch_retry : never;
  if (!permitted || stuck()) {
    return answer(false);
  }
  if (lock_in_doubt()) {
    return std::nullopt;
  }
  if (held_unlocked()) {
    sink_.note_skipped_unlock();
    return answer(true);
  }

  const bool written = sink_.set(sink::Attribute::laser_latch, 0) == sink::ok;
  if (request_->ticket != locks_) {
    // A lock came during the write, and may have reached the driver first. FIRE is connected only by `run`,
    // which this thread writes, so no light can pass in between.
    request_.reset();
    relock();
    return std::nullopt;
  }
  if (written) {
    unlocked_under_ = request_->ticket;
    ++unlocks_;
    return answer(true);
  }
  if (++request_->tries < most_tries) {
    request_->retry_at = now + latch_retry;
    return std::nullopt;
  }
  relock();  // A write that reports failure may still have landed.
  return answer(false);
}

Unlocked Latch::answer(bool succeeded) {
  return {std::exchange(request_, std::nullopt)->generation, succeeded};
}

Instant Latch::next_deadline() const {
  return std::min(lock_retry_at_, request_ ? request_->retry_at : never);
}

}  // namespace gfpulse::feeder
