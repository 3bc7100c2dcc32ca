#pragma once

#include <optional>
#include <string>

#include "sink/board/attribute_tree.hpp"
#include "sink/board/descriptor.hpp"
#include "sink/sink.hpp"

namespace gfpulse::sink {

struct GlowforgePaths {
  std::string device = "/dev/glowforge";    // GFSINK
  std::optional<int> inherited_descriptor;  // GF_PULSE_FD: used in place of `device`, and never closed.
  std::string attribute_root = "/sys/glowforge";
  std::string led_root = "/sys/class/leds";
};

// The kernel's pulse device.
class GlowforgeSink final : public Sink {
 public:
  explicit GlowforgeSink(const GlowforgePaths& paths);

  Error open() override;
  Error arm_dead_man() override;
  void close() override;
  Error write(pulse::Bytes bytes) override;
  Error seek(Clear what) override;
  Error set(Attribute attribute, std::int64_t value) override;
  Reading<std::int64_t> get(Attribute attribute) override;
  Reading<State> state() override;
  Reading<Counters> counters() override;

 private:
  [[nodiscard]] int descriptor() const { return inherited_.value_or(own_.get()); }

  std::string device_;
  std::optional<int> inherited_;
  Descriptor own_;
  AttributeTree attributes_;
};

}  // namespace gfpulse::sink
