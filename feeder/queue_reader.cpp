#include "feeder/queue_reader.hpp"

#include <algorithm>
#include <limits>

#include "sink/pulse/tally.hpp"

namespace gfpulse::feeder {

// Ticks are counted before marks, so that no tick is seen without the marks ahead of it.
void QueueReader::look() {
  ticks_seen_ = queue_.ticks.pushed();
  for (const std::int64_t pushed = queue_.marks.pushed(); marks_seen_ < pushed && !request_; ++marks_seen_) {
    const Mark& mark = queue_.marks.peek(marks_seen_, 1).front();
    if (mark.kind == Mark::Kind::end) {
      end_ = mark.tick;
    } else if (mark.kind == Mark::Kind::begin) {
      request_ = Instant(Duration(mark.value));
    }
  }
}

void QueueReader::accept_request() {
  ++run_;
  end_.reset();
  request_.reset();
  look();
}

void QueueReader::unstage() {
  after_staged_ = at_;
  staged_.clear();
}

// Applies the marks that stand ahead of the next tick to be staged, and returns the tick of the next mark.
Ticks QueueReader::apply_marks() {
  for (Cursor& cursor = after_staged_; cursor.mark < marks_seen_; ++cursor.mark) {
    const Mark& mark = queue_.marks.peek(cursor.mark, 1).front();
    if (mark.tick > cursor.tick) {
      return mark.tick;
    }
    if (mark.kind == Mark::Kind::duty) {
      cursor.duty = static_cast<int>(mark.value);
    } else if (mark.kind == Mark::Kind::permit) {
      cursor.permit = mark.value;
    }
  }
  return std::numeric_limits<Ticks>::max();
}

// A power byte is staged only together with a tick, so two can never meet.
pulse::Bytes QueueReader::stage(Ticks until, bool unlocked) {
  unstage();
  until = std::min({until, ticks_seen_, end_.value_or(until)});
  const std::int64_t valid_permit = unlocked ? queue_.valid_permit.load() : 0;
  Cursor& cursor = after_staged_;
  for (Ticks next_mark = apply_marks(); cursor.tick < until; next_mark = apply_marks()) {
    if (cursor.duty != cursor.written_duty) {
      cursor.written_duty = cursor.duty;
      staged_.push_back(pulse::power(cursor.duty));
    }
    const pulse::Bytes ticks = queue_.ticks.peek(cursor.tick, std::min(until, next_mark) - cursor.tick);
    staged_.insert(staged_.end(), ticks.begin(), ticks.end());
    if (valid_permit == 0 || cursor.permit != valid_permit) {
      pulse::strip_fire(std::span(staged_).last(ticks.size()));
    }
    cursor.tick += std::ssize(ticks);
  }
  return staged_;
}

pulse::Bytes QueueReader::stage_lead_in(Ticks pad) {
  unstage();
  apply_marks();
  after_staged_.written_duty = after_staged_.duty;
  staged_.push_back(pulse::power(after_staged_.duty));
  staged_.insert(staged_.end(), static_cast<std::size_t>(pad), pulse::dark);
  return staged_;
}

void QueueReader::commit() {
  queue_.ticks.pop(after_staged_.tick - at_.tick);
  queue_.marks.pop(after_staged_.mark - at_.mark);
  at_ = after_staged_;
}

void QueueReader::drop_all() {
  look();
  while (request_) {
    accept_request();
  }
  end_.reset();
  unstage();
  after_staged_.tick = ticks_seen_;
  apply_marks();
  commit();
}

}  // namespace gfpulse::feeder
