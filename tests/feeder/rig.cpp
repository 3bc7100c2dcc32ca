#include "rig.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace gfpulse::feeder {
namespace {

constexpr Duration producer_lead = 10ms;

}  // namespace

Rig::Rig(const Setup& setup)
    : model(now, setup.model, {.run_ended = [this](Instant, sink::RunEnd how) { run_ends.push_back(how); }}),
      interposer(setup.null_sink ? static_cast<sink::Sink&>(null) : model),
      tap(interposer, tap_options(setup)),
      feeder(now, setup.options, tap, queue),
      rate_(setup.options.tick_rate),
      stride_(setup.keeps_bytes ? producer_lead : setup.options.pass_period) {}

sink::TapOptions Rig::tap_options(const Setup& setup) {
  const auto keep = [this](pulse::Bytes bytes) {
    dump.insert(dump.end(), bytes.begin(), bytes.end());
    write_sizes.push_back(bytes.size());
  };
  const auto block = [this](Duration duration) {
    during_write_stall();
    for (const Instant until = now + duration; now < until; produce()) {
      pass_time(std::min(until, now + stride_));
    }
  };
  return {.dump = setup.keeps_bytes ? std::function(keep) : nullptr,
          .latch_log = [this](std::string_view line) { latch_log.emplace_back(line); },
          .attribute_log = [this](std::string_view line) { attribute_log.emplace_back(line); },
          .write_stall = setup.write_stall,
          .block = block};
}

void Rig::submit(const Command& command) { feeder.submit(now, command); }

void Rig::play(const Move& move) {
  moves_.push_back(move);
  if (moves_.size() == 1) {
    begin_next();
  }
}

void Rig::begin_next() {
  queue.mark(0, Mark::Kind::duty, moves_.front().first_duty);
  queue.mark(0, Mark::Kind::begin, now.time_since_epoch().count());
  ++runs_;
  produced_ = 0;
  pace_.reset();
  submit(Wake{});
}

void Rig::arm() {
  const std::int64_t permit = ++queue.valid_permit;
  submit(Unlock{permit});
  run_for(0ms);
  queue.mark(0, Mark::Kind::permit, permit);
}

void Rig::stop() {
  moves_.clear();
  interrupted_ = false;
  submit(Stop{});
}

void Rig::recover() {
  moves_.clear();
  interrupted_ = false;
  submit(Recover{});
}

void Rig::produce() {
  if (moves_.empty() || !pace_ || interrupted_ || now < stalled_until_) {
    return;
  }
  const Move& move = moves_.front();
  const Ticks until = pace_->tick + rate_.ticks_in(now + producer_lead - pace_->due);
  while (produced_ < move.ticks && queue.ticks.pushed() < until && queue.ticks.room() > 0) {
    auto next = std::ranges::lower_bound(move.duties, std::pair(produced_, 0));
    for (; next != move.duties.end() && next->first == produced_; ++next) {
      queue.mark(0, Mark::Kind::duty, next->second);
    }
    const std::span room = queue.ticks.writable();
    const auto count = std::min<Ticks>({(next == move.duties.end() ? move.ticks : next->first) - produced_,
                                        until - queue.ticks.pushed(), std::ssize(room)});
    std::fill_n(room.begin(), count, move.byte);
    queue.ticks.push(count);
    produced_ += count;
  }
  if (produced_ == move.ticks) {
    queue.mark(0, Mark::Kind::end);
    moves_.pop_front();
    if (!moves_.empty()) {
      begin_next();
    }
  }
}

void Rig::hear_reports() {
  while (auto report = feeder.next_report()) {
    if (const auto* pace = std::get_if<Pace>(&*report); pace && pace->run == runs_) {
      pace_ = *pace;
    }
    interrupted_ = interrupted_ || std::holds_alternative<Interrupted>(*report);
    reports.push_back(*report);
  }
}

void Rig::pass_time(Instant until) {
  now = std::max(now, until);
  model.advance(now);
}

// The feeder is called only when it has asked to be, so a deadline that it forgets shows.
void Rig::run_for(Duration duration) {
  const Instant until = now + duration;
  Instant next_stride = now;
  for (int calls_at_once = 0;; ++calls_at_once) {
    if (now >= next_stride || now >= until) {
      produce();
      next_stride = now < stalled_until_ ? stalled_until_ : now + stride_ - now.time_since_epoch() % stride_;
    }
    if (feeder.next_deadline() <= now) {
      produce();
      feeder.advance(now);
      ++wake_ups;
      hear_reports();
    } else if (now >= until) {
      return;
    } else {
      pass_time(std::min({until, next_stride, feeder.next_deadline()}));
      calls_at_once = 0;
    }
    if (calls_at_once > 1000) {
      throw std::logic_error("the feeder spins");
    }
  }
}

void Rig::stall_producer(Duration duration) { stalled_until_ = now + duration; }

// The feeder has the higher priority, so it is the first to run again.
void Rig::freeze(Duration duration) {
  pass_time(now + duration);
  feeder.advance(now);
  hear_reports();
}

Lines Rig::log_of(const std::string& attribute) const {
  Lines values;
  for (const std::string& line : attribute_log) {
    if (line.starts_with(attribute + ' ')) {
      values.push_back(line.substr(attribute.size() + 1));
    }
  }
  return values;
}

std::string outline(const ByteVector& bytes) {
  std::string text;
  for (auto first = bytes.begin(); first != bytes.end();) {
    const auto last = std::find_if(first, bytes.end(), [&](pulse::Byte byte) { return byte != *first; });
    text += fmt::format("{}{:02x}", text.empty() ? "" : " ", *first);
    text += last - first > 1 ? fmt::format("*{}", last - first) : "";
    first = last;
  }
  return text;
}

}  // namespace gfpulse::feeder
