#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "controller/gcode/block.hpp"
#include "controller/gcode/dialect.hpp"
#include "controller/gcode/plan.hpp"
#include "controller/gcode/refusal.hpp"

namespace gfpulse::gcode {

inline constexpr Letters axis_words = letter_set("XYZ");

// Angles in a plane run from `first` toward `second`.
struct PlaneAxes {
  Axis first;
  Axis second;
  Axis normal;
};

constexpr PlaneAxes axes_of(Plane plane) {
  constexpr std::array<PlaneAxes, 3> planes{
      {{x_axis, y_axis, z_axis}, {z_axis, x_axis, y_axis}, {y_axis, z_axis, x_axis}}};
  return planes[static_cast<std::size_t>(plane)];
}

// A block while it is validated. Each command takes the words that it uses; any left over refuse the line.
class Reading {
 public:
  Reading(const Block& line, const State& before, const Dialect& in_force, Plan& result, Refusal& refusal)
      : block(line),
        state(before),
        dialect(in_force),
        plan(result),
        refusal_(refusal),
        left_(line.letters()) {}

  template <class... Args>
  bool require(bool met, Error error, fmt::format_string<Args...> reason, Args... args) {
    return refusal_.require(met, error, reason, args...);
  }

  void require_in_range(const Point& point) {
    for (const Axis axis : all_axes) {
      require(std::abs(point[axis]) <= max_coordinate_mm, Error::value_out_of_range,
              "{} would reach {:.0f} mm; the limit is {:.0f} mm either way.", axis_letters[axis], point[axis],
              max_coordinate_mm);
    }
  }

  Letters left() const { return left_; }
  bool has(char letter) const { return has_any(letter_bit(letter)); }
  bool has_any(Letters letters) const { return (left_ & letters) != 0; }

  std::optional<double> take(char letter) {
    if (!has(letter)) {
      return std::nullopt;
    }
    left_ &= ~letter_bit(letter);
    return block.value(letter);
  }

  double take_required(char letter, const char* command) {
    require(has(letter), Error::missing_word, "{} needs its {} word.", command, letter);
    return take(letter).value_or(0);
  }

  // A count from 1 to max_repeats, and 1 if the word is absent.
  int take_count(char letter) {
    const double count = take(letter).value_or(1);
    require(count == std::floor(count), Error::not_an_integer, "{} takes a whole number, not {}.", letter,
            count);
    require(count >= 1 && count <= max_repeats, Error::value_out_of_range, "{} must be from 1 to {}.", letter,
            max_repeats);
    return static_cast<int>(std::clamp<double>(count, 1, max_repeats));
  }

  double checked_dwell(double seconds) {
    require(seconds >= 0, Error::negative_value, "A dwell cannot be negative.");
    require(seconds <= max_dwell_s, Error::value_out_of_range, "A dwell is in seconds, and at most {:.0f}.",
            max_dwell_s);
    return seconds;
  }

  double unit_mm() const { return plan.modes.inches ? mm_per_inch : 1; }

  // A word that measures along `axis`, in millimetres and scaled.
  std::optional<double> take_length(char letter, Axis axis) {
    const std::optional<double> value = take(letter);
    return value ? std::optional{*value * unit_mm() * state.scaling.factors[axis]} : std::nullopt;
  }
  std::optional<double> take_axis(Axis axis) { return take_length(axis_letters[axis], axis); }

  // A coordinate system selected on the line counts at once; an offset changed on it, from the next line.
  double work_offset(Axis axis) const { return state.work_offset(axis, plan.modes.coordinate_system); }

  // Where the axis words that are left point to.
  Point take_target() {
    const bool machine_coordinates = block.has(Group::non_modal, g_code(53));
    Point target = state.position;
    for (const Axis axis : all_axes) {
      if (const std::optional<double> length = take_axis(axis)) {
        const double origin = plan.modes.incremental ? state.position[axis] : work_offset(axis);
        target[axis] = machine_coordinates ? *length : origin + *length;
      }
    }
    require_in_range(target);
    return target;
  }

  Travel travel(Travel::Kind kind) const {
    return {kind, plan.modes.laser, plan.power, kind == Travel::Kind::rapid ? 0 : plan.feed_mm_min};
  }

  // A cut of this length. Under G93, F is how many such cuts would fit in a minute.
  Travel timed_cut(double length_mm) const {
    Travel cut = travel(Travel::Kind::cut);
    cut.feed_mm_min *= plan.modes.inverse_time && length_mm > 0 ? length_mm : 1;
    return cut;
  }

  const Block& block;
  const State& state;
  const Dialect& dialect;
  Plan& plan;

 private:
  Refusal& refusal_;
  Letters left_;
};

}  // namespace gfpulse::gcode
