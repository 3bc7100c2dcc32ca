#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/drill/phrases/vocabulary.hpp"
#include "bench/drill/session/session.hpp"

// Conditions on what the stream did to a straight stretch of the bed.
namespace gfpulse::drill {
namespace {

constexpr double half_width_mm = 0.05;
constexpr double end_margin_mm = 0.03;  // A neighbouring cut may own the step or two at either end.
constexpr double widest_gap_mm = 0.25;  // The density model's pulses lie closer at any usual feed.

struct Visit {
  double along_mm;
  const Stand* stand;
};

struct Ground {
  double length_mm = 0;
  std::vector<Visit> visits;  // From the first point to the second, less the margins.
};

struct Gap {
  double from_mm = 0;
  double width_mm = 0;
};

// The widest stretch with no visit.
Gap widest_gap(const Ground& ground) {
  Gap widest;
  double last = 0;
  const auto reach = [&](double along) {
    widest = along - last > widest.width_mm ? Gap{last, along - last} : widest;
    last = along;
  };
  for (const Visit& visit : ground.visits) {
    reach(visit.along_mm);
  }
  reach(ground.length_mm);
  return widest;
}

Ground lit_part_of(Ground ground) {
  std::erase_if(ground.visits, [](const Visit& visit) { return visit.stand->fire_ticks == 0; });
  return ground;
}

Ground ground_of(Session& session, const Arguments& arguments) {
  const View view = session.section().view();
  const Point origin = session.origin;
  const double from_x = *arguments.where(0)[x_axis];
  const double from_y = *arguments.where(0)[y_axis];
  const double run_x = *arguments.where(1)[x_axis] - from_x;
  const double run_y = *arguments.where(1)[y_axis] - from_y;
  Ground ground{std::sqrt(run_x * run_x + run_y * run_y)};
  if (ground.length_mm <= 2 * end_margin_mm) {
    throw Halt("precondition", "the two points are too close to have ground between them");
  }
  const double step_mm = 1 / view.setup.mechanics.steps_per_mm(x_axis);
  const double start_x = view.setup.start_mm[x_axis] - origin[x_axis] - from_x;
  const double start_y = view.setup.start_mm[y_axis] - origin[y_axis] - from_y;
  for (const Stand& stand : view.stands) {
    const double x = start_x + stand.moved[x_axis] * step_mm;
    const double y = start_y + stand.moved[y_axis] * step_mm;
    const double along = (x * run_x + y * run_y) / ground.length_mm;
    const double across = (y * run_x - x * run_y) / ground.length_mm;
    if (std::abs(across) <= half_width_mm && along >= end_margin_mm &&
        along <= ground.length_mm - end_margin_mm) {
      ground.visits.push_back({along, &stand});
    }
  }
  std::ranges::stable_sort(ground.visits, {}, &Visit::along_mm);
  return ground;
}

// Nothing if the head went over all of it.
std::optional<Observation> untravelled(const Ground& ground) {
  const auto [from, width] = widest_gap(ground);
  if (width <= widest_gap_mm && !ground.visits.empty()) {
    return std::nullopt;
  }
  return Observation{false, fmt::format("the head missed {:.3f} mm, from {:.3f} mm along", width, from)};
}

Observation is_lit(Session& session, const Arguments& arguments) {
  const Ground ground = ground_of(session, arguments);
  const auto [from, width] = widest_gap(lit_part_of(ground));
  const double allowed = arguments.values.size() > 2 ? arguments.number(2) : widest_gap_mm;
  return untravelled(ground).value_or(
      Observation{width <= allowed && width < ground.length_mm,
                  fmt::format("{:.3f} mm are dark, from {:.3f} mm along", width, from)});
}

Observation is_dark(Session& session, const Arguments& arguments) {
  const Ground ground = ground_of(session, arguments);
  if (const Ground lit = lit_part_of(ground); !lit.visits.empty()) {
    return {false, fmt::format("there is FIRE {:.3f} mm along", lit.visits.front().along_mm)};
  }
  return untravelled(ground).value_or(Observation{true, ""});
}

Observation density_is(Session& session, const Arguments& arguments) {
  const Ground ground = ground_of(session, arguments);
  double ticks = 0;
  double fire_ticks = 0;
  for (const Visit& visit : ground.visits) {
    ticks += static_cast<double>(visit.stand->ticks);
    fire_ticks += static_cast<double>(visit.stand->fire_ticks);
  }
  return untravelled(ground).value_or(measured(fire_ticks / std::max(ticks, 1.0), arguments.range(2)));
}

Observation duty_is(Session& session, const Arguments& arguments) {
  const Ground ground = ground_of(session, arguments);
  const Ground lit = lit_part_of(ground);
  if (lit.visits.empty()) {
    return {false, "there is no FIRE"};
  }
  int lowest = pulse::full_duty;
  int highest = 0;
  for (const Visit& visit : lit.visits) {
    lowest = std::min<int>(lowest, visit.stand->lowest_duty);
    highest = std::max<int>(highest, visit.stand->highest_duty);
  }
  const Range range = arguments.range(2);
  return untravelled(ground).value_or(Observation{range.contains(lowest) && range.contains(highest),
                                                  fmt::format("it is {} to {}", lowest, highest)});
}

constexpr auto ground_table = std::to_array<Condition>({
    {"lit from <point> to <point>", is_lit, can::stream, Condition::Kind::light},
    {"lit from <point> to <point> with gaps under <number>", is_lit, can::stream, Condition::Kind::light},
    {"dark from <point> to <point>", is_dark, can::stream, Condition::Kind::darkness},
    {"density from <point> to <point> is <range>", density_is, can::stream, Condition::Kind::dose},
    {"duty from <point> to <point> is <range>", duty_is, can::stream, Condition::Kind::light},
});

}  // namespace

std::span<const Condition> ground_conditions() { return ground_table; }

}  // namespace gfpulse::drill
