#include "controller/settings/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "controller/config/mechanics.hpp"
#include "controller/gcode/dialect.hpp"

namespace gfpulse::settings {
namespace {

namespace rows {

constexpr int label_count(std::string_view labels) {
  return 1 + static_cast<int>(std::ranges::count(labels, ','));
}

constexpr Shape flag{Type::boolean, 0, 1};
constexpr Shape axes{Type::axes, 0, 7};

constexpr Shape bits(std::string_view labels, Type type = Type::bits) {
  return {type, 0, static_cast<double>((1 << label_count(labels)) - 1), 0, "", labels};
}
constexpr Shape gated(std::string_view labels) { return bits(labels, Type::gated_bits); }
constexpr Shape choice(std::string_view labels) {
  return {Type::choice, 0, static_cast<double>(label_count(labels) - 1), 0, "", labels};
}
constexpr Shape whole(double least, double most, std::string_view unit = "") {
  return {Type::integer, least, most, 0, unit};
}
constexpr Shape real(double least, double most, int decimals, std::string_view unit = "") {
  return {Type::decimal, least, most, decimals, unit};
}

constexpr config::Mechanics stock;
constexpr config::PowerScale scale;

constexpr Shape resolution = real(0, 1000, 5, "step/mm");
constexpr Shape percent = real(0, 100, 1, "percent");
constexpr Shape delay = real(0, 20, 1, "s");
constexpr Shape any_rate = real(0, 100'000, 1, "mm/min");

// The stock rate is the most that the motors can follow.
constexpr Shape rate(Axis axis) { return real(1, stock.max_rate_mm_min[axis], 3, "mm/min"); }

// The floor bounds how long a stop takes, and so how far the head burns after a hold.
constexpr Shape acceleration(Axis axis) {
  return real(stock.acceleration_mm_s2[axis] / 2, 100'000, 3, "mm/sec^2");
}

constexpr std::string_view by_device = "The pulse device times the steps.";
constexpr std::string_view by_wiring = "The board's wiring decides this.";
constexpr std::string_view no_switches =
    "The machine has no limit switches; homing_mode selects how it homes.";
constexpr std::string_view no_parking = "The head does not park; lid_policy says what an open lid does.";
constexpr std::string_view no_tools = "There are no tool changes: M6 is ignored.";
constexpr std::string_view no_wait = "The laser waits for the cooling verdict, never for a fixed time.";
constexpr std::string_view by_microsteps = "Follows xy_microsteps in the machine's configuration.";
constexpr std::string_view top_speed = "Top speed. It is also held to one step a tick.";
constexpr std::string_view speed_change = "For speeding up and for braking.";
constexpr std::string_view homed_reach = "The reach of a homed axis. A change unhomes it.";

using enum Group;
using enum Policy;

// clang-format off
constexpr auto all = std::to_array<Setting>({
  {0, stepper, inert, 35.5, real(0, 1000, 1, "microseconds"), "Step pulse length", by_device},
  {1, stepper, inert, 25, whole(0, 65535, "milliseconds"), "Motor idle delay",
   "The motors drop to their holding current when motion has played out."},
  {2, stepper, fixed, 0, axes, "Invert step pulses", by_wiring},
  {3, stepper, fixed, 0, axes, "Invert directions", "The origin is always back-left, with +Y toward the front."},
  {4, stepper, fixed, 7, axes, "Invert motor enables", by_wiring},
  {5, limits, inert, 0, axes, "Invert limit switches", no_switches},
  {9, spindle, fixed, 1, gated("Enable,Power switches the enable line,No laser mode,Ramp"), "Power output options",
   "The laser is always driven through the pulse stream."},
  {10, general, live, 511,
   bits("Machine position,Buffer state,Line number,Speed and power,Pins,Work offset,Overrides,Probe position,"
        "Wait on offset change,Parser state,Alarm number,Run substate,While homing"),
   "Status report fields", "What a status report carries. Without bit 0 it gives the work position."},
  {11, general, live, stock.junction_deviation_mm, real(0, 10, 3, "mm"), "Junction deviation",
   "More takes corners faster; 0 stops at each one."},
  {12, general, live, stock.arc_tolerance_mm, real(0.001, 1, 3, "mm"), "Arc tolerance",
   "How far the chords of an arc may lie from it."},
  {13, general, live, 0, flag, "Report in inches", "Positions and speeds in reports are in inches."},
  {15, coolant, fixed, 0, bits("Flood"), "Invert coolant", "M8 always asks the cooling service for its run mode."},
  {18, limits, inert, 0, axes, "No limit pull-ups", no_switches},
  {20, limits, fixed, 0, flag, "Soft limits", "Soft limits always apply to the lens, and to X and Y once homed."},
  {21, limits, fixed, 0, gated("Enable,Strict"), "Hard limits", no_switches},
  {22, homing, pinned, 0,
   gated("Enable,Single axes,Required at start,Origin at 0,Shared switch input,Manual,Override locks,N/A,N/A,"
         "Rates per axis,Startup lines after homing"),
   "Switch homing", no_switches},
  {23, homing, inert, 0, axes, "Invert homing directions", no_switches},
  {24, homing, inert, 25, any_rate, "Homing slow rate", no_switches},
  {25, homing, inert, 500, any_rate, "Homing fast rate", no_switches},
  {26, homing, inert, 250, whole(0, 999, "milliseconds"), "Homing debounce", no_switches},
  {27, homing, inert, 1, real(0, 1000, 3, "mm"), "Homing pull-off", no_switches},
  {28, general, live, gcode::Dialect{}.chip_break_retract_mm, real(0, 1000, 3, "mm"), "G73 retract",
   "How far a G73 cycle backs off after each peck."},
  {29, stepper, inert, 0, real(0, 20, 1, "microseconds"), "Step pulse delay", by_device},
  {30, spindle, live, scale.max_s, real(0.001, 1'000'000, 3), "S at full power",
   "The top of the S scale, from the next move. It must be above $31."},
  {31, spindle, live, scale.min_s, real(0, 1'000'000, 3), "S at least power",
   "The bottom of the S scale, from the next move. It must be below $30."},
  {32, general, pinned, 1, choice("Normal,Laser,Lathe"), "Machine mode", "The machine is always a laser."},
  {33, spindle, fixed, 5000, real(0, 1'000'000, 1, "Hz"), "Power frequency",
   "Not used: laser_pulse_ticks sets the pulse period."},
  {34, spindle, pinned, 0, percent, "Power when off", "Off is always dark."},
  {35, spindle, pinned, 10, percent, "Power floor", "Shows laser_floor_density, or laser_floor_analog under that model."},
  {36, spindle, live, scale.ceiling_percent, percent, "Power ceiling", "The most that any S gives, from the next move."},
  {37, stepper, inert, 0, axes, "Motors kept on", "X and Y always hold, until $MD releases them."},
  {39, general, fixed, 1, flag, "Printable realtime commands", "The three printable commands always act, in comments too."},
  {40, jogging, fixed, 0, flag, "Shorten jogs", "A jog beyond the travel is refused, never shortened."},
  {41, parking, fixed, 0, gated("Enable,Off at start,M56 control"), "Parking", no_parking},
  {42, parking, inert, 2, choice("X,Y,Z"), "Parking axis", no_parking},
  {43, homing, inert, 1, whole(1, 128), "Homing passes", no_switches},
  {44, homing, pinned, 4, axes, "First axes to home", no_switches},
  {45, homing, pinned, 3, axes, "Second axes to home", no_switches},
  {46, homing, pinned, 0, axes, "Third axes to home", no_switches},
  {56, parking, inert, 5, real(0, 1000, 1, "mm"), "Parking pull-out", no_parking},
  {57, parking, inert, 100, any_rate, "Parking slow rate", no_parking},
  {58, parking, inert, -5, real(-100'000, 100'000, 1, "mm"), "Parking position", no_parking},
  {59, parking, inert, 500, any_rate, "Parking fast rate", no_parking},
  {60, general, fixed, 0, flag, "Reset overrides at program end", "Overrides outlast M2 and M30."},
  {61, parking, fixed, 0, bits("N/A,Keep coolant on"), "Door options", no_parking},
  {62, general, live, 0, flag, "Allow sleep", "Whether $SLP is accepted."},
  {63, general, pinned, 3, bits("Laser off in a hold,Restore on resume,Least power in a hold"), "Hold actions",
   "A held laser is always dark, and lights again on resume."},
  {64, general, fixed, 0, flag, "Start in alarm", "The controller starts in alarm only if the motors are released."},
  {100, x, pinned, stock.steps_per_mm(x_axis), resolution, "X resolution", by_microsteps},
  {101, y, pinned, stock.steps_per_mm(y_axis), resolution, "Y resolution", by_microsteps},
  {102, z, pinned, stock.steps_per_mm(z_axis), resolution, "Z resolution", "Half-steps of the lens."},
  {110, x, live, stock.max_rate_mm_min[x_axis], rate(x_axis), "X maximum rate", top_speed},
  {111, y, live, stock.max_rate_mm_min[y_axis], rate(y_axis), "Y maximum rate", top_speed},
  {112, z, live, stock.max_rate_mm_min[z_axis], rate(z_axis), "Z maximum rate", top_speed},
  {120, x, live, stock.acceleration_mm_s2[x_axis], acceleration(x_axis), "X acceleration", speed_change},
  {121, y, live, stock.acceleration_mm_s2[y_axis], acceleration(y_axis), "Y acceleration", speed_change},
  {122, z, live, stock.acceleration_mm_s2[z_axis], acceleration(z_axis), "Z acceleration", speed_change},
  {130, x, live, stock.travel_mm[x_axis], real(50, 10'000, 3, "mm"), "X travel", homed_reach},
  {131, y, live, stock.travel_mm[y_axis], real(50, 10'000, 3, "mm"), "Y travel", homed_reach},
  {132, z, inert, stock.travel_mm[z_axis], real(0, 10'000, 3, "mm"), "Z travel", "The lens keys set the reach of Z."},
  {341, tool_change, pinned, 4, choice("Normal,Manual touch-off,Manual at G59.3,Automatic at G59.3,Ignore M6"),
   "Tool change mode", no_tools},
  {342, tool_change, inert, 30, real(0, 1000, 1, "mm"), "Tool probe distance", no_tools},
  {343, tool_change, inert, 25, any_rate, "Tool probe slow rate", no_tools},
  {344, tool_change, inert, 200, any_rate, "Tool probe fast rate", no_tools},
  {345, tool_change, inert, 200, any_rate, "Tool probe pull-off rate", no_tools},
  {346, tool_change, inert, 1, bits("Return after M6,Change at G30,Fast pull-off"), "Tool change options", no_tools},
  {384, general, fixed, 0, flag, "Forget G92", "G92 always survives a reset and a restart."},
  {392, parking, inert, 4, delay, "Laser delay after the door", no_wait},
  {393, parking, inert, 1, delay, "Coolant delay after the door", no_wait},
  {394, spindle, fixed, 0, delay, "Laser-on delay", no_wait},
  {398, general, restart, 1000, whole(30, 1000), "Planner blocks", "How many moves the planner looks ahead."},
  {481, general, fixed, 0, whole(0, 1000, "ms"), "Automatic reports", "Status reports are sent only when asked for."},
  {485, tool_change, inert, 0, flag, "Keep the tool number", no_tools},
  {486, general, live, 0, bits("G59.1,G59.2,G59.3"), "Locked work offsets", "G10 is refused for these."},
  {539, spindle, fixed, 0, delay, "Laser-off delay", no_wait},
  {673, coolant, pinned, 0, delay, "Coolant-on delay", no_wait},
  {676, general, live, 15, bits("Unhome if the position is lost,Clear offsets but G92,Clear rapid override,Clear feed override"),
   "Reset actions", "What a soft reset does. Only bit 1 can be changed.", 0b1101},
  {680, stepper, inert, 0, whole(0, 500, "ms"), "Motor enable delay", by_device},
});
// clang-format on

static_assert(std::ranges::is_sorted(all, {}, &Setting::id));

constexpr auto groups = std::to_array<GroupEntry>({
    {root, root, "Root"},
    {general, root, "General"},
    {control_signals, root, "Control signals"},
    {limits, root, "Limits"},
    {coolant, root, "Coolant"},
    {spindle, root, "Spindle"},
    {tool_change, root, "Tool change"},
    {homing, root, "Homing"},
    {parking, root, "Parking/Safety door"},
    {jogging, root, "Jogging"},
    {stepper, root, "Stepper"},
    {axis, root, "Axis"},
    {x, axis, "X-axis"},
    {y, axis, "Y-axis"},
    {z, axis, "Z-axis"},
});

}  // namespace rows
}  // namespace

std::string Setting::format(double value) const { return fmt::format("{:.{}f}", value, shape.decimals); }

std::string Setting::allowed_values() const {
  if (policy == Policy::pinned || policy == Policy::fixed) {
    return "cannot be changed";
  }
  return fmt::format("{} to {}{}{}", shape.least, shape.most, shape.unit.empty() ? "" : " ", shape.unit);
}

std::string_view name(Policy policy) {
  constexpr auto names = std::to_array<std::string_view>({"live", "restart", "inert", "pinned", "fixed"});
  return names[static_cast<std::size_t>(policy)];
}

std::span<const Setting> setting_table() { return rows::all; }

std::span<const GroupEntry> group_table() { return rows::groups; }

const Setting* find_setting(int id) {
  const auto* const found = std::ranges::lower_bound(rows::all, id, {}, &Setting::id);
  return found != rows::all.end() && found->id == id ? found : nullptr;
}

const Setting& known_setting(int id) {
  if (const Setting* const setting = find_setting(id)) {
    return *setting;
  }
  throw std::out_of_range(fmt::format("there is no setting ${}", id));
}

}  // namespace gfpulse::settings
