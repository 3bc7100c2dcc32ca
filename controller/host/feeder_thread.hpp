#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "feeder/feeder.hpp"

namespace gfpulse::host {

// Drives the feeder on the wall clock, on a thread of its own. The lock is never held across a sink call.
class FeederThread {
 public:
  // `on_reports` is called on the feeder's thread whenever there are new ones to take.
  FeederThread(const feeder::Options& options, sink::Sink& sink, feeder::TickQueue& queue,
               std::function<void()> on_reports);
  FeederThread(const FeederThread&) = delete;
  FeederThread& operator=(const FeederThread&) = delete;
  ~FeederThread() { finish(); }

  std::thread::native_handle_type handle() { return thread_.native_handle(); }

  void submit(Instant now, const feeder::Command& command);
  std::vector<feeder::Report> take_reports();

  // Runs the exit sequence unless it has run, and waits for the thread. Returns why start-up failed, if it
  // did.
  std::optional<std::string> finish();

 private:
  void run();
  void publish_reports();
  void wait();

  feeder::Feeder feeder_;
  std::function<void()> on_reports_;

  std::mutex mutex_;
  std::condition_variable woken_;
  bool commanded_ = false;
  std::vector<feeder::Report> reports_;

  std::atomic<bool> finished_{false};
  std::thread thread_;
};

}  // namespace gfpulse::host
