#include <array>
#include <optional>

#include "checks/views/show/output.hpp"

namespace gfpulse::views {
namespace {

// Every signal is one bit, since PulseView reads no vectors. GTKWave joins the duty's bits into one.
constexpr std::array<std::string_view, 14> wire_names{
    "x_step",   "y_step",   "z_step",   "x_plus",   "y_plus",   "z_plus",   "fire",
    "duty [6]", "duty [5]", "duty [4]", "duty [3]", "duty [2]", "duty [1]", "duty [0]"};
constexpr std::size_t first_step_wire = 0;
constexpr std::size_t first_direction_wire = 3;
constexpr std::size_t fire_wire = 6;

// As on the device, the direction settles before the step, whose pulse ends well within the tick.
constexpr std::int64_t step_rises_us = 1;
constexpr std::int64_t step_falls_us = 3;

class Waveforms {
 public:
  Waveforms(TickRate rate, const Mark& first, const Write& write)
      : rate_(rate), first_offset_(first.offset), now_us_(microseconds(first)), output_(write) {
    output_.print("$version gfpulse $end\n$comment {} ticks a second $end\n", rate.hertz);
    output_.put("$timescale 1 us $end\n$scope module pulse $end\n");
    for (std::size_t wire = 0; wire < wire_names.size(); ++wire) {
      output_.print("$var wire 1 {} {} $end\n", code_of(wire), wire_names[wire]);
    }
    output_.print("$upscope $end\n$enddefinitions $end\n#{}\n", now_us_);
    for (std::size_t wire = 0; wire < wire_names.size(); ++wire) {
      output_.print("0{}\n", code_of(wire));
    }
    set_duty(now_us_, first.duty);
  }

  void take(const Mark& mark, pulse::Byte byte) {
    output_.flush_if_large();
    const std::int64_t at_us = microseconds(mark);
    if (pulse::is_power(byte)) {
      set_duty(at_us, mark.after_power ? mark.duty : pulse::duty_of(byte));
      return;
    }
    set(at_us, fire_wire, pulse::fires(byte));
    for (const Axis axis : all_axes) {
      if (const int motion = pulse::motion_of(byte, axis); motion != 0) {
        set(at_us, first_direction_wire + axis, motion > 0);
      }
    }
    for (const Axis axis : all_axes) {
      set(at_us + step_rises_us, first_step_wire + axis, pulse::motion_of(byte, axis) != 0);
    }
    for (const Axis axis : all_axes) {
      set(at_us + step_falls_us, first_step_wire + axis, false);
    }
  }

  std::int64_t finish(const Mark& end) {
    advance(microseconds(end));
    output_.flush();
    return end.offset - first_offset_;
  }

 private:
  static char code_of(std::size_t wire) { return static_cast<char>('A' + wire); }

  std::int64_t microseconds(const Mark& mark) const { return mark.tick * std::micro::den / rate_.hertz; }

  void set_duty(std::int64_t at_us, int duty) {
    for (std::size_t wire = wire_names.size() - 1; wire > fire_wire; --wire, duty /= 2) {
      set(at_us, wire, duty % 2 != 0);
    }
  }

  void set(std::int64_t at_us, std::size_t wire, bool level) {
    if (levels_[wire] != level) {
      levels_[wire] = level;
      advance(at_us);
      output_.put(level ? '1' : '0');
      output_.put(code_of(wire));
      output_.put('\n');
    }
  }

  void advance(std::int64_t to_us) {
    if (to_us > now_us_) {
      now_us_ = to_us;
      const fmt::format_int digits(to_us);
      output_.put('#');
      output_.put({digits.data(), digits.size()});
      output_.put('\n');
    }
  }

  TickRate rate_;
  std::int64_t first_offset_;
  std::int64_t now_us_;
  std::array<bool, wire_names.size()> levels_{};
  Output output_;
};

}  // namespace

std::int64_t write_vcd(const NextBytes& next, const checks::Setup& setup, const Window& window,
                       const Write& write) {
  std::optional<Waveforms> waveforms;
  const Mark end = play(next, window, [&](const Mark& mark, pulse::Byte byte) {
    if (!waveforms) {
      waveforms.emplace(setup.mechanics.tick_rate, mark, write);
    }
    waveforms->take(mark, byte);
  });
  return waveforms ? waveforms->finish(end) : 0;
}

}  // namespace gfpulse::views
