#pragma once

#include <span>
#include <vector>

#include "sink/pulse/byte.hpp"
#include "sink/pulse/time.hpp"

// What the steps of one axis of a stock machine show of the motion.
namespace gfpulse::speed {

using StepTicks = std::span<const Ticks>;

// The tick of each step, counted from the stream's start.
std::vector<Ticks> step_ticks(pulse::Bytes stream, Axis axis);

double length_mm(StepTicks steps);

// The steps taken between two distances travelled. Throws if there are too few.
StepTicks between_mm(StepTicks steps, double from_mm, double to_mm);

double mean_speed_mm_s(StepTicks steps);

// The longest interval between two steps, less the shortest.
Ticks jitter(StepTicks steps);

// For one move along X from rest to rest that reaches its feed: how far the head ever is from the ideal, in
// steps. Whole steps make it at least a half.
double trapezoid_error(StepTicks steps, double feed_mm_s);

// For a move along X that comes to a stop from `feed_mm_s`: when it must have begun to brake.
Duration braking_start(StepTicks steps, double feed_mm_s);

}  // namespace gfpulse::speed
