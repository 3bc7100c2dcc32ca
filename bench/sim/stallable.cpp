#include "bench/sim/stallable.hpp"

#include <utility>

namespace gfpulse::sim {

Stallable::Stallable(std::function<void()> function) {
  thread_ = std::thread([this, function = std::move(function)] {
    try {
      for (wait_for_turn(true); true; stall()) {
        function();
      }
    } catch (const Abandoned&) {
      return;
    }
  });
}

Stallable::~Stallable() {
  abandoned_ = true;
  give_turn(true);
  thread_.join();
}

void Stallable::run() {
  give_turn(true);
  wait_for_turn(false);
}

void Stallable::stall() {
  give_turn(false);
  wait_for_turn(true);
}

void Stallable::give_turn(bool to_function) {
  const std::scoped_lock lock(mutex_);
  functions_turn_ = to_function;
  turn_changed_.notify_one();
}

void Stallable::wait_for_turn(bool as_function) {
  std::unique_lock lock(mutex_);
  turn_changed_.wait(lock, [&] { return functions_turn_ == as_function; });
  if (abandoned_) {
    throw Abandoned{};
  }
}

}  // namespace gfpulse::sim
