#include "bench/sim/stallable.hpp"

#include <utility>

namespace gfpulse::sim {

Stallable::Stallable(std::function<void()> function) {
  thread_ = std::thread([this, function = std::move(function)] {
    try {
      for (wait_for_turn(Side::function); true; stall()) {
        function();
      }
    } catch (const Abandoned&) {
      return;
    }
  });
}

Stallable::~Stallable() {
  abandoned_ = true;
  give_turn(Side::function);
  thread_.join();
}

void Stallable::run() {
  give_turn(Side::function);
  wait_for_turn(Side::caller);
}

void Stallable::stall() {
  give_turn(Side::caller);
  wait_for_turn(Side::function);
}

void Stallable::give_turn(Side side) {
  const std::scoped_lock lock(mutex_);
  turn_ = side;
  turn_changed_.notify_one();
}

void Stallable::wait_for_turn(Side side) {
  std::unique_lock lock(mutex_);
  turn_changed_.wait(lock, [&] { return turn_ == side; });
  if (abandoned_) {
    throw Abandoned{};
  }
}

}  // namespace gfpulse::sim
