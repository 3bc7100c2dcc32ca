#include <fmt/core.h>

#include <array>
#include <bit>

#include "checks/views/show/output.hpp"
#include "checks/views/show/playhead.hpp"

namespace gfpulse::views {
namespace {

// Every signal is one bit, since PulseView reads no vectors. GTKWave joins the duty's bits into one.
constexpr std::array<std::string_view, 14> wire_names{
    "x_step",   "y_step",   "z_step",   "x_plus",   "y_plus",   "z_plus",   "fire",
    "duty [6]", "duty [5]", "duty [4]", "duty [3]", "duty [2]", "duty [1]", "duty [0]"};

// Wires that change together. In the file, the wires above have the codes A, B, C and so on.
struct Bus {
  std::string_view codes;  // For each bit of the levels, from the lowest.
  unsigned levels = 0;
};

// As on the device, the direction settles before the step, whose pulse ends well within the tick.
constexpr std::int64_t step_rises_us = 1;
constexpr std::int64_t step_falls_us = 3;

class Waveforms {
 public:
  // Kept out of the flattened `play`, which would take in all of fmt.
  [[gnu::noinline]] Waveforms(const checks::Setup& setup, const Mark& first, const Write& write)
      : rate_(setup.mechanics.tick_rate), now_us_(microseconds(first)), output_(write) {
    output_.put(fmt::format("$version gfpulse $end\n$comment {} ticks a second $end\n", rate_.hertz));
    output_.put("$timescale 1 us $end\n$scope module pulse $end\n");
    for (std::size_t wire = 0; wire < wire_names.size(); ++wire) {
      output_.put(fmt::format("$var wire 1 {} {} $end\n", code_of(wire), wire_names[wire]));
    }
    output_.put(fmt::format("$upscope $end\n$enddefinitions $end\n#{}\n", now_us_));
    for (std::size_t wire = 0; wire < wire_names.size(); ++wire) {
      output_.put(fmt::format("0{}\n", code_of(wire)));
    }
    set_duty(now_us_, first.duty);
  }

  void take(const Mark& mark, pulse::Byte byte) {
    const std::int64_t at_us = microseconds(mark);
    if (pulse::is_power(byte)) {
      set_duty(at_us, mark.after_power ? mark.duty : pulse::duty_of(byte));
      return;
    }
    unsigned stepping = 0;
    unsigned to_plus = 0;
    for (const Axis axis : all_axes) {
      const int motion = pulse::motion_of(byte, axis);
      stepping |= (motion != 0 ? 1U : 0U) << axis;
      to_plus |= (motion > 0 ? 1U : 0U) << axis;
    }
    set(at_us, fire_, pulse::fires(byte) ? 1 : 0);
    set(at_us, directions_, (directions_.levels & ~stepping) | to_plus);
    set(at_us + step_rises_us, steps_, stepping);
    set(at_us + step_falls_us, steps_, 0);
  }

  void finish(const Mark& end) {
    advance(microseconds(end));
    output_.flush();
  }

 private:
  static char code_of(std::size_t wire) { return static_cast<char>('A' + wire); }

  std::int64_t microseconds(const Mark& mark) const { return mark.tick * std::micro::den / rate_.hertz; }

  void set_duty(std::int64_t at_us, int duty) { set(at_us, duty_, static_cast<unsigned>(duty)); }

  void set(std::int64_t at_us, Bus& bus, unsigned levels) {
    for (unsigned changed = bus.levels ^ levels; changed != 0; changed &= changed - 1) {
      const auto bit = static_cast<unsigned>(std::countr_zero(changed));
      advance(at_us);
      output_.put(static_cast<char>('0' + (levels >> bit) % 2));
      output_.put(bus.codes[bit]);
      output_.put('\n');
    }
    bus.levels = levels;
  }

  void advance(std::int64_t to_us) {
    if (to_us > now_us_) {
      now_us_ = to_us;
      output_.put('#');
      output_.put_count(0, to_us);
      output_.put('\n');
    }
  }

  TickRate rate_;
  std::int64_t now_us_;
  Bus steps_{"ABC"};
  Bus directions_{"DEF"};
  Bus fire_{"G"};
  Bus duty_{"NMLKJIH"};
  Output output_;
};

}  // namespace

std::int64_t write_vcd(const NextBytes& next, const checks::Setup& setup, const Window& window,
                       const Write& write) {
  return play_to<Waveforms>(next, setup, window, write);
}

}  // namespace gfpulse::views
