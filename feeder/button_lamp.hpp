#pragma once

#include "feeder/messages.hpp"
#include "sink/sink.hpp"

namespace gfpulse::feeder {

// The white lamp in the button. It is only a signal, so a write that fails is ignored.
class ButtonLamp {
 public:
  explicit ButtonLamp(sink::Sink& sink) : sink_(sink) {}

  void show(Instant now, Lamp lamp) {
    if (lamp != shown_) {
      shown_ = lamp;
      next_breath_ = lamp == Lamp::breathing ? now + half_breath : never;
      shine(lamp == Lamp::dark ? 0 : bright);
    }
  }

  void advance(Instant now) {
    if (now >= next_breath_) {
      next_breath_ = now + half_breath;
      shine(level_ == bright ? dim : bright);
    }
  }

  [[nodiscard]] Instant next_deadline() const { return next_breath_; }

 private:
  static constexpr int bright = 255;
  static constexpr int dim = 40;
  static constexpr Duration half_breath = std::chrono::seconds(1);

  void shine(int level) {
    using enum sink::Attribute;
    level_ = level;
    for (const sink::Attribute colour : {red_led, green_led, blue_led}) {
      sink_.set(colour, level);
    }
  }

  sink::Sink& sink_;
  Lamp shown_ = Lamp::dark;
  int level_ = 0;
  Instant next_breath_ = never;
};

}  // namespace gfpulse::feeder
