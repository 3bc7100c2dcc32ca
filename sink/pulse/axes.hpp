#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace gfpulse {

enum Axis : std::size_t { x_axis, y_axis, z_axis };
inline constexpr std::array all_axes{x_axis, y_axis, z_axis};

template <class T>
using PerAxis = std::array<T, all_axes.size()>;

inline constexpr PerAxis<char> axis_letters{'X', 'Y', 'Z'};

using Point = PerAxis<double>;  // Millimetres. The origin is back-left, and +Y is toward the front.
using Steps = PerAxis<std::int64_t>;

}  // namespace gfpulse
