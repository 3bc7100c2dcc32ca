#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/drill/session.hpp"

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

  // The widest stretch with no visit, or with no lit one: where it starts, and its width.
  std::pair<double, double> widest_gap(bool lit_only) const {
    std::pair<double, double> widest{0, 0};
    double last = 0;
    const auto reach = [&](double along) {
      widest = along - last > widest.second ? std::pair(last, along - last) : widest;
      last = along;
    };
    for (const Visit& visit : visits) {
      if (!lit_only || visit.stand->fire_ticks > 0) {
        reach(visit.along_mm);
      }
    }
    reach(length_mm);
    return widest;
  }
};

Ground ground_of(Session& session, const Arguments& arguments) {
  const View view = session.view();
  const Point origin = session.origin();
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
  const auto [from, width] = ground.widest_gap(false);
  if (width <= widest_gap_mm && !ground.visits.empty()) {
    return std::nullopt;
  }
  return Observation{false, fmt::format("the head missed {:.3f} mm, from {:.3f} mm along", width, from)};
}

Observation is_lit(Session& session, const Arguments& arguments) {
  const Ground ground = ground_of(session, arguments);
  const auto [from, width] = ground.widest_gap(true);
  const double allowed = arguments.values.size() > 2 ? arguments.number(2) : widest_gap_mm;
  return untravelled(ground).value_or(
      Observation{width <= allowed && width < ground.length_mm,
                  fmt::format("{:.3f} mm are dark, from {:.3f} mm along", width, from)});
}

Observation is_dark(Session& session, const Arguments& arguments) {
  const Ground ground = ground_of(session, arguments);
  const auto lit =
      std::ranges::find_if(ground.visits, [](const Visit& at) { return at.stand->fire_ticks > 0; });
  if (lit != ground.visits.end()) {
    return {false, fmt::format("there is FIRE {:.3f} mm along", lit->along_mm)};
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
  int lowest = pulse::full_duty + 1;
  int highest = -1;
  for (const Visit& visit : ground.visits) {
    if (visit.stand->fire_ticks > 0) {
      lowest = std::min(lowest, visit.stand->duty);
      highest = std::max(highest, visit.stand->duty);
    }
  }
  if (highest < 0) {
    return {false, "there is no FIRE"};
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
