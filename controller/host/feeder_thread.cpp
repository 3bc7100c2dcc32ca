#include "controller/host/feeder_thread.hpp"

#include <utility>

#include "controller/host/clock.hpp"

namespace gfpulse::host {

FeederThread::FeederThread(const feeder::Options& options, sink::Sink& sink, feeder::TickQueue& queue,
                           std::function<void()> on_reports)
    : feeder_(Clock::now(), options, sink, queue),
      on_reports_(std::move(on_reports)),
      thread_([this] { run(); }) {}

void FeederThread::submit(Instant now, const feeder::Command& command) {
  feeder_.submit(now, command);
  {
    const std::scoped_lock lock(mutex_);
    commanded_ = true;
  }
  woken_.notify_one();
}

std::vector<feeder::Report> FeederThread::take_reports() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(reports_, {});
}

std::optional<std::string> FeederThread::finish() {
  if (thread_.joinable()) {
    if (!finished_) {
      submit(Clock::now(), feeder::Finish{});
    }
    thread_.join();
  }
  return feeder_.start_failure();
}

void FeederThread::run() {
  while (!finished_) {
    wait();
    feeder_.advance(Clock::now());
    publish_reports();
  }
}

void FeederThread::publish_reports() {
  while (auto report = feeder_.next_report()) {
    finished_ = finished_ || std::holds_alternative<feeder::Finished>(*report);
    {
      const std::scoped_lock lock(mutex_);
      reports_.push_back(std::move(*report));
    }
    on_reports_();
  }
}

void FeederThread::wait() {
  const Instant deadline = feeder_.next_deadline();
  std::unique_lock lock(mutex_);
  if (deadline == never) {
    woken_.wait(lock, [this] { return commanded_; });
  } else if (deadline > Clock::now()) {
    woken_.wait_until(lock, deadline, [this] { return commanded_; });
  }
  commanded_ = false;
}

}  // namespace gfpulse::host
