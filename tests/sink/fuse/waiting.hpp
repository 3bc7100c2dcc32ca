#pragma once

#include <chrono>
#include <thread>

namespace gfpulse::sink {

using namespace std::chrono_literals;

template <class Condition>
bool eventually(Condition condition) {
  for (const auto deadline = std::chrono::steady_clock::now() + 15s;
       std::chrono::steady_clock::now() < deadline; std::this_thread::sleep_for(10ms)) {
    if (condition()) {
      return true;
    }
  }
  return false;
}

}  // namespace gfpulse::sink
