#pragma once

// Trigonometry from arithmetic alone. The C libraries of x86 and ARM differ in the last bit; these do not.
namespace gfpulse::gcode {

struct SineCosine {
  double sine;
  double cosine;
};

// Good to a few units in the last place for angles up to a million radians.
SineCosine sine_cosine(double angle_rad);

// As atan2(y, x), in [-pi, pi]; 0 at the origin.
double angle_of(double x, double y);

}  // namespace gfpulse::gcode
