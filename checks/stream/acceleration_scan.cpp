#include "checks/stream/acceleration_scan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace gfpulse::checks {
namespace {

// At most, so that even the shortest pad that opens a run holds a whole one.
constexpr Duration sample_duration = std::chrono::milliseconds(10);

// A step of rounding at each of three samples, of which the middle one counts twice.
constexpr double rounding_steps = 4;

// The steps of a straight line lie no farther from it.
constexpr double straight_within_steps = 1.5;

double steps_along(Axis axis, const auto& from, const auto& to) {
  return static_cast<double>(to[axis] - from[axis]);
}

double steps_across(const auto& from, const auto& to) {
  const double x = steps_along(x_axis, from, to);
  const double y = steps_along(y_axis, from, to);
  return std::sqrt(x * x + y * y);
}

// In most windows an axis stands or goes one way, which saves counting one mask or both.
int net_steps_in(std::span<const Block> blocks, Axis axis, const BlockTotals& window) {
  const auto count = [&](const PerAxis<Mask> Block::*masks) {
    int steps = 0;
    for (const Block& block : blocks) {
      steps += std::popcount((block.*masks)[axis]);
    }
    return steps;
  };
  if (window.steps[axis] == 0) {
    return 0;
  }
  const int steps = count(&Block::step);
  if (window.minus[axis] == 0) {
    return steps;
  }
  return window.minus[axis] == window.steps[axis] ? -steps : steps - 2 * count(&Block::minus);
}

}  // namespace

AccelerationScan::AccelerationScan(const Setup& setup, const PerAxis<double>& limits_mm_s2)
    : setup_(setup),
      limits_mm_s2_(limits_mm_s2),
      blocks_per_sample_(static_cast<std::size_t>(
          std::max<Ticks>(setup.mechanics.tick_rate.ticks_in(sample_duration) / block_bytes, 1))),
      span_s_(static_cast<double>(samples_per_span * blocks_per_sample_ * block_bytes) /
              static_cast<double>(setup.mechanics.tick_rate.hertz)),
      mm_s2_per_step_(1 / (setup.mechanics.steps_per_mm(x_axis) * span_s_ * span_s_)),
      // A reset ends a run at full speed, and the kernel's stop ramp is not in the stream.
      may_stop_dead_(!setup.job || setup.history.stalled || !setup.history.interruptions.empty()),
      blocks_to_sample_(blocks_per_sample_) {
  for (const Axis axis : {x_axis, y_axis}) {
    calm_steps_[axis] = static_cast<std::int64_t>(rounding_steps + limits_mm_s2[axis] / mm_s2_per_step_);
  }
}

void AccelerationScan::scan(const Window& window) {
  for (std::span<const Block> rest = window.tick_blocks(); !rest.empty();) {
    const std::size_t count = std::min(rest.size(), blocks_to_sample_);
    for (const Axis axis : {x_axis, y_axis}) {
      head_[axis] += net_steps_in(rest.first(count), axis, window.totals());
    }
    rest = rest.subspan(count);
    blocks_to_sample_ -= count;
    if (blocks_to_sample_ > 0) {
      return;
    }
    blocks_to_sample_ = blocks_per_sample_;
    if (std::optional<std::string> fault = take_sample()) {
      const Ticks tick = window.end_tick() - static_cast<Ticks>(rest.size()) * block_bytes - 1;
      jolts.add([&] { return Finding{std::move(*fault), window.place_of_tick(tick)}; });
    }
  }
}

// The spans are compared one sample late, when it is known whether the head stopped dead at their end.
std::optional<std::string> AccelerationScan::take_sample() {
  const Spot& last = sample(samples_compared - 1);
  const bool still = head_[x_axis] == last[x_axis] && head_[y_axis] == last[y_axis];  // == would call memcmp.
  moved_ |= !still;
  if (still && may_stop_dead_) {
    samples_.fill(head_);
  }
  std::optional<std::string> fault = is_calm() ? std::nullopt : compare_spans();
  samples_[(oldest_++ + samples_compared) % samples_.size()] = head_;

  // One jolt is one fault, however many comparisons show it.
  const bool is_new = ++samples_since_fault_ > samples_compared;
  samples_since_fault_ = fault ? 0 : std::min(samples_since_fault_, samples_compared);
  return is_new ? fault : std::nullopt;
}

// Nearly every sample is calm, and whole numbers tell that sooner than compare_spans does.
bool AccelerationScan::is_calm() const {
  const auto change = [&](Axis axis) {
    return std::abs(sample(0)[axis] - 2 * sample(samples_per_span)[axis] +
                    sample(samples_compared - 1)[axis]);
  };
  return change(x_axis) <= calm_steps_[x_axis] && change(y_axis) <= calm_steps_[y_axis];
}

std::optional<std::string> AccelerationScan::compare_spans() const {
  const auto fault = [&](std::string_view what, double change_steps, double limit) {
    // A stream of fewer microsteps than are configured reads as too quick, and only a job can tell.
    const std::string doubt =
        setup_.job ? "" : fmt::format(", if xy_microsteps = {} is right", setup_.mechanics.microsteps);
    return fmt::format(
        "in the {:.0f} ms before, {} changes speed at {:.0f} mm/s2 or more; the limit is {:.0f}{}",
        2 * span_s_ * 1000, what, change_steps * mm_s2_per_step_, limit, doubt);
  };
  const Spot& middle = sample(samples_per_span);
  for (const Axis axis : {x_axis, y_axis}) {
    const double change = std::abs(steps_along(axis, middle, sample(samples_compared - 1)) -
                                   steps_along(axis, sample(0), middle));
    if (!exceeds(change, limits_mm_s2_[axis])) {
      continue;
    }
    if (path_is_straight()) {
      return fault({&axis_letters[axis], 1}, change, limits_mm_s2_[axis]);
    }
    // Junction deviation lets a curve pull an axis harder than its limit, so only the speed is bound there.
    const double speed_change = std::abs(way_from(samples_per_span) - way_from(0));
    const double limit = std::sqrt(limits_mm_s2_[x_axis] * limits_mm_s2_[x_axis] +
                                   limits_mm_s2_[y_axis] * limits_mm_s2_[y_axis]);
    if (exceeds(speed_change, limit)) {
      return fault("the head", speed_change, limit);
    }
  }
  return std::nullopt;
}

bool AccelerationScan::exceeds(double change_steps, double limit) const {
  const double excess = (change_steps - rounding_steps) * mm_s2_per_step_ - limit;
  // The square root is the most by which the velocity can jump at one junction.
  return excess > 0 && excess * span_s_ > std::sqrt(8 * limit * setup_.mechanics.junction_deviation_mm);
}

bool AccelerationScan::path_is_straight() const {
  const Spot& first = sample(0);
  Spot far = first;
  for (std::size_t index = 1; index < samples_compared; ++index) {
    far = steps_across(first, sample(index)) > steps_across(first, far) ? sample(index) : far;
  }
  for (std::size_t index = 1; index < samples_compared; ++index) {
    const double area = steps_along(x_axis, first, far) * steps_along(y_axis, first, sample(index)) -
                        steps_along(y_axis, first, far) * steps_along(x_axis, first, sample(index));
    if (std::abs(area) > straight_within_steps * steps_across(first, far)) {
      return false;
    }
  }
  return true;
}

double AccelerationScan::way_from(std::size_t first) const {
  double steps = 0;
  for (std::size_t index = first; index < first + samples_per_span; ++index) {
    steps += steps_across(sample(index), sample(index + 1));
  }
  return steps;
}

void AccelerationScan::finish(const StreamPlace& end) {
  // The head stands still once the stream has ended.
  for (std::size_t index = 0; index < samples_compared; ++index) {
    if (std::optional<std::string> fault = take_sample()) {
      jolts.add([&] { return Finding{std::move(*fault), end}; });
    }
  }
}

}  // namespace gfpulse::checks
