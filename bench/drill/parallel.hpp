#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

namespace gfpulse::drill {

// Calls `work` with each index below `count`, on up to `threads` threads. Passes on an exception.
template <class Work>
void for_each_index(std::size_t count, std::size_t threads, Work&& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      work(index);
    }
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < std::min(threads, count); ++i) {
    helpers.push_back(std::async(std::launch::async, take_work));
  }
  take_work();
  for (std::future<void>& helper : helpers) {
    helper.get();
  }
}

}  // namespace gfpulse::drill
