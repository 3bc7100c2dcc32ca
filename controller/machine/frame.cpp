#include "controller/machine/frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gfpulse::machine {
namespace {

constexpr double least_envelope_mm = 50;
constexpr double envelope_slack_mm = 30;  // How far past the stated travel a real bed may reach.

}  // namespace

std::int64_t lens_steps(double height_mm) { return config::Mechanics{}.to_steps({0, 0, height_mm})[z_axis]; }

bool Frame::admits(const Steps& from, const Steps& target) const {
  return std::ranges::all_of(all_axes, [&](Axis axis) {
    if (target[axis] == from[axis]) {
      return true;
    }
    const std::optional<Range>& range = limits_[axis];
    return range ? range->least <= target[axis] && target[axis] <= range->most : axis != z_axis;
  });
}

void Frame::reference_head(const Steps& least) {
  for (const Axis axis : {x_axis, y_axis}) {
    limits_[axis] = Range{.least = std::min<std::int64_t>(least[axis], 0), .most = 0};
  }
  apply_envelope();
}

// One step past each stop count, since the edge itself is known to no better than that.
std::int64_t Frame::reference_lens() {
  const config::LensKeys& lens = files_.config().lens;
  const std::int64_t edge = lens_steps(lens.hall_edge_z_mm) + tray_shift_.value_or(0);
  limits_[z_axis] =
      Range{.least = edge - lens.stop_below_steps - 1, .most = edge + lens.stop_above_steps + 1};
  return edge;
}

bool Frame::drop(Axis axis) {
  if (!referenced(axis)) {
    return false;
  }
  if (axis != z_axis) {
    close_envelope();
  }
  limits_[axis].reset();
  write_anchor();
  return true;
}

void Frame::drop_all() {
  for (const Axis axis : all_axes) {
    drop(axis);
  }
}

void Frame::anchor(const Steps& position, std::string_view source) {
  anchor_ = position;
  anchor_source_ = source;
  write_anchor();
}

Steps Frame::position_of(const Steps& counters) const {
  Steps position{};
  std::ranges::transform(anchor_, counters, position.begin(), std::plus{});
  return position;
}

void Frame::write_anchor() {
  unsigned mask = 0;
  for (const Axis axis : all_axes) {
    mask |= referenced(axis) ? 1U << axis : 0;
  }
  const auto [x, y, z] = mechanics_.to_mm(anchor_);
  const std::string text = fmt::format("{:.3f} {:.3f} {:.3f} {} {}\n", x, y, z, mask, anchor_source_);
  files_.write(link::File::anchor, mask == 0 ? std::nullopt : std::optional(text));
}

void Frame::apply_envelope() {
  Point edges = mechanics_.travel_mm;
  for (const Axis axis : {x_axis, y_axis}) {
    if (const double key = files_.config().envelope_mm[axis]; key > 0) {
      edges[axis] = std::min(std::max(key, least_envelope_mm), edges[axis] + envelope_slack_mm);
    }
  }
  closed_edges_.reset();
  set_far_edges(mechanics_.to_steps(edges));
}

void Frame::open_envelope() {
  closed_edges_ = closed_edges_.value_or(Steps{limits_[x_axis]->most, limits_[y_axis]->most});
  const Point& travel = mechanics_.travel_mm;
  set_far_edges(
      mechanics_.to_steps({travel[x_axis] + envelope_slack_mm, travel[y_axis] + envelope_slack_mm}));
}

bool Frame::close_envelope() {
  if (!closed_edges_) {
    return false;
  }
  set_far_edges(*std::exchange(closed_edges_, std::nullopt));
  return true;
}

void Frame::set_far_edges(const Steps& edges) {
  limits_[x_axis]->most = edges[x_axis];
  limits_[y_axis]->most = edges[y_axis];
}

double Frame::far_edge_mm(Axis axis) const {
  return static_cast<double>(limits_[axis]->most) / mechanics_.steps_per_mm(axis);
}

std::int64_t Frame::set_tray(bool out) {
  if (out == tray_out()) {
    return 0;
  }
  const std::int64_t shift = out ? lens_steps(files_.config().tray_offset_mm) : -*tray_shift_;
  tray_shift_ = out ? std::optional(shift) : std::nullopt;
  if (std::optional<Range>& lens = limits_[z_axis]) {
    lens = Range{.least = lens->least + shift, .most = lens->most + shift};
  }
  anchor_[z_axis] += shift;
  write_anchor();
  return shift;
}

void Frame::write_tray_marker(bool out) {
  files_.write(link::File::tray_marker, out ? std::optional<std::string>("out\n") : std::nullopt);
}

}  // namespace gfpulse::machine
