#include "checks/job/rules.hpp"

#include <array>
#include <initializer_list>
#include <vector>

namespace gfpulse::checks::job {
namespace {

using Stream = std::vector<pulse::Byte>;

// At 8 microsteps 1.5 mm is 80 steps, F660 is a step every 48 ticks, and the dither's period is 20 ticks.
constexpr std::string_view analog =
    "xy_microsteps = 8\nlaser_dose_curve = off\nlaser_power_model = analog\nlaser_floor_analog = 10";
constexpr std::string_view density = "xy_microsteps = 8\nlaser_dose_curve = off";
constexpr int period = 20;

constexpr std::string_view dark_line = "G1 X1.5 F660";
constexpr std::string_view half_power_cut = "M3 S500\nG1 X1.5 F660";  // Level 69: 10.9 ticks a period.

struct Leg {
  int steps;
  int lit_ticks = 0;  // At the start of each `beat`.
  int beat = period;
  Axis axis = x_axis;
  int ticks_a_step = 48;
};

// One power byte and then the legs, so that at F660 step n lies at byte 48 n.
Stream stream_of(int duty, std::initializer_list<Leg> legs) {
  Stream stream{pulse::power(duty)};
  for (const Leg& leg : legs) {
    for (int tick = 0; tick < leg.steps * leg.ticks_a_step; ++tick) {
      const bool steps = (tick + 1) % leg.ticks_a_step == 0;
      stream.push_back((steps ? pulse::step(leg.axis, true) : pulse::dark) |
                       (tick % leg.beat < leg.lit_ticks ? pulse::fire_bit : pulse::dark));
    }
  }
  stream.push_back(pulse::dark);
  return stream;
}

Witness other_microsteps_witness() {
  return {analog, dark_line, stream_of(0, {{80}}), stream_of(0, {{160}}), std::nullopt};
}

Witness refusal_witness() {
  const Stream stream = stream_of(0, {{80}});
  return {analog, dark_line, stream, stream, std::nullopt, "G1 X1.5 F660\nM106"};
}

Witness warning_witness() {
  const Stream stream = stream_of(69, {{80, period}});
  return {analog, half_power_cut, stream, stream, std::nullopt, "M3 S500\nG1 X1.5 F660 (careful!)"};
}

Witness on_path_witness() {
  return {analog, dark_line, stream_of(0, {{80}}), stream_of(0, {{40}, {.steps = 3, .axis = y_axis}}),
          43 * 48};
}

Witness last_point_witness() {
  return {analog, dark_line, stream_of(0, {{80}}), stream_of(0, {{79}}), 79 * 48 + 2};
}

// A sum is looked at after the first two steps, and then every 281 ticks.
Witness feed_witness() {
  return {analog, dark_line, stream_of(0, {{80}}), stream_of(0, {{.steps = 80, .ticks_a_step = 24}}),
          2 * 24 + 281};
}

Witness lit_rapid_witness() {
  return {analog, "M3 S500\nG1 X1.5 F660\nG0 X3", stream_of(69, {{80, period}, {80}}),
          stream_of(69, {{160, period}}), 82 * 48 + 1};
}

Witness dark_cut_witness() {
  return {analog, half_power_cut, stream_of(69, {{80, period}}), stream_of(69, {{40, period}, {40}}),
          44 * 48};
}

Witness level_witness() {
  return {analog, half_power_cut, stream_of(69, {{80, period}}), stream_of(70, {{80, period}}), 1};
}

Witness runt_witness() {
  return {density, half_power_cut, stream_of(127, {{80, 11}}), stream_of(127, {{40, 11}, {40, 2}}),
          40 * 48 + 3};
}

Witness overdose_witness() {
  return {density, half_power_cut, stream_of(127, {{80, 11}}), stream_of(127, {{80, 13}}), 2 * 48 + 281};
}

Witness underdose_witness() {
  return {density, half_power_cut, stream_of(127, {{80, 11}}), stream_of(127, {{80, 11, 2 * period}}),
          2 * 48 + 2 * 281};
}

}  // namespace

constexpr Rule matches_setup{
    "job.matches-setup",
    "A stream of other microsteps, the other power model or another job cannot be judged.",
    other_microsteps_witness};

constexpr Rule lines_accepted{
    "job.lines-accepted", "The controller skips a line that it refuses, and cuts the rest.", refusal_witness};

constexpr Rule no_warnings{"job.no-warnings", "With --strict, a doubt about the job itself is a failure.",
                           warning_witness};

constexpr Rule on_path{"job.stays-on-path",
                       "The head travels the job's moves, in their order, and nowhere else.",
                       on_path_witness};

constexpr Rule ends_at_last_point{"job.ends-at-last-point",
                                  "A stream that ends elsewhere has lost steps, or left moves out.",
                                  last_point_witness};

constexpr Rule within_feed{"job.within-feed", "A head that outruns the programmed feed does not cut through.",
                           feed_witness};

constexpr Rule fire_only_in_cuts{"job.fire-only-in-cuts",
                                 "FIRE in a rapid, a jog or a move at S0 burns where nobody asked.",
                                 lit_rapid_witness};

constexpr Rule cuts_lit{"job.cuts-lit", "A dark stretch in a cutting move leaves ground uncut.",
                        dark_cut_witness};

constexpr Rule power_as_commanded{
    "job.power-as-commanded",
    "Each duty or pulse shows the S of the move that it lies in, or the image shifts.", level_witness};

constexpr Rule pulse_width{
    "job.pulse-width", "A pulse shorter than laser_pulse_min_ticks does not strike the tube.", runt_witness};

constexpr Rule no_overdose{"job.no-overdose", "No stretch of a cut gets more energy than the job commands.",
                           overdose_witness};

constexpr Rule no_underdose{"job.no-underdose", "No stretch of a cut gets less energy than the job commands.",
                            underdose_witness};

std::span<const Rule* const> rules() {
  static constexpr std::array all{&matches_setup,      &lines_accepted, &no_warnings,       &on_path,
                                  &ends_at_last_point, &within_feed,    &fire_only_in_cuts, &cuts_lit,
                                  &power_as_commanded, &pulse_width,    &no_overdose,       &no_underdose};
  return all;
}

}  // namespace gfpulse::checks::job
