#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace gfpulse::sim {

// Runs a function that can stop halfway and be continued later, as the feeder does when a write is stuck.
// The function has a thread of its own, but only one of the two threads ever runs, so the order is fixed.
class Stallable {
 public:
  explicit Stallable(std::function<void()> function);
  Stallable(const Stallable&) = delete;
  Stallable& operator=(const Stallable&) = delete;
  ~Stallable();  // Unwinds a call that is stalled.

  // Calls the function, or continues it. Returns when it has returned or stalled.
  void run();

  // From within the function.
  void stall();

 private:
  struct Abandoned {};
  enum class Side { caller, function };

  void give_turn(Side side);
  void wait_for_turn(Side side);

  std::mutex mutex_;
  std::condition_variable turn_changed_;
  Side turn_ = Side::caller;
  std::atomic<bool> abandoned_ = false;
  std::thread thread_;
};

}  // namespace gfpulse::sim
