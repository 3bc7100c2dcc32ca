#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "sink/board/attribute_tree.hpp"
#include "sink/sink.hpp"

namespace gfpulse::sink {

// Accepts everything, and counts what is written as played. It has a head, and never underruns.
class NullSink final : public Sink {
 public:
  NullSink() = default;
  // Also writes the button's lamp to files under this folder (GF_LED_ROOT).
  explicit NullSink(std::string led_root);

  Error open() override { return ok; }
  Error arm_dead_man() override { return ok; }
  void close() override {}
  Error write(pulse::Bytes bytes) override;
  Error seek(Clear what) override;
  Error set(Attribute attribute, std::int64_t value) override;
  Reading<std::int64_t> get(Attribute /*attribute*/) override { return {}; }
  Reading<State> state() override { return {.value = state_}; }
  Reading<Counters> counters() override;

 private:
  std::optional<AttributeTree> leds_;
  std::atomic<State> state_{State::idle};
  Steps position_{};
  std::int64_t bytes_ = 0;
};

}  // namespace gfpulse::sink
