#pragma once

#include <cstddef>
#include <string_view>

#include "bench/drill/record/record.hpp"
#include "bench/drill/targets/target.hpp"

namespace gfpulse::drill {

// The record as it grows. It stamps each entry with the target's time and the length of the stream.
class Journal {
 public:
  using Kind = checks::Moment::Kind;

  void attach(Target& target) { target_ = &target; }
  Target& target() const { return *target_; }

  void begin_life(const checks::Setup& setup, const checks::Timeline& timeline);
  void end_life(int status);

  bool started() const { return !record_.lives.empty(); }
  bool running() const { return record_.running(); }
  Life& life() { return record_.lives.back(); }  // The latest, once one has started.
  Record& record() { return record_; }

  // Returns the index of the new event.
  std::size_t note(Channel channel, std::string_view text);
  void note(Kind kind);

 private:
  Target* target_ = nullptr;
  Record record_;
};

}  // namespace gfpulse::drill
