#include "checks/job_runs/random_jobs.hpp"

#include <fmt/core.h>

namespace gfpulse::tests {
namespace {

template <class T>
T one_of(std::initializer_list<T> choices) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::elementOf(std::vector<T>(choices)));
}

int between(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

// Often nothing, so that many moves run along an axis.
double up_to(double size) { return between(0, 3) == 0 ? 0 : between(-1000, 1000) * size / 1000; }

int any_power() { return one_of({0, 1, 1000, between(1, 100), between(1, 1000), between(1, 1000)}); }

std::string engraved_row(double size, int feed) {
  const double pixel = std::min(one_of({0.01, 0.05, 0.1, 0.3}), size / 10) * one_of({-1, 1});
  const double slant = one_of({0.0, 0.0, 1.0, 0.3});
  const std::array shades{any_power(), any_power(), any_power()};
  const int cycle = between(1, 3);  // Regular patterns beat against the dither's period.
  std::string row = fmt::format("G1 X{:.4f} F{} S0\n", 50 * pixel, feed);
  for (int left = between(1, 60); left > 0; --left) {
    const int power = cycle == 1 ? any_power() : shades.at(static_cast<std::size_t>(left % cycle));
    row += fmt::format("X{:.4f} Y{:.4f} S{}\n", pixel, slant * pixel, power);
  }
  return row;
}

std::string scribble(double size, int feed) {
  std::string lines = fmt::format("G1 F{} S{}\n", feed, any_power());
  const double drift = up_to(size / 10);
  for (int left = between(1, 30); left > 0; --left) {
    lines += fmt::format("X{:.4f} Y{:.4f}\n", drift + up_to(size / 30), up_to(size / 30));
  }
  return lines;
}

std::string arc(double size, int feed) {
  const double i = between(1, 1000) * size / 3000;
  const double j = up_to(size / 3);
  const double across = one_of({0, 2});  // A full circle or a half.
  return fmt::format("G{} X{:.6f} Y{:.6f} Z{} I{:.6f} J{:.6f} F{} S{}\n", one_of({2, 3}), across * i,
                     across * j, one_of({0.0, 0.0, 0.0, size / 20}), i, j, feed, any_power());
}

}  // namespace

rc::Gen<std::string> any_configuration() {
  return rc::gen::exec([] {
    const int floor = one_of({10, 10, 16, 0, 40});
    return fmt::format(
        "xy_microsteps = {}\nlaser_power_model = {}\nlaser_floor_density = {}\nlaser_floor_analog = {}\n"
        "laser_dose_curve = {}\nlaser_corner_gamma = {}\nlaser_pulse_ticks = {}\nlaser_pulse_min_ticks = "
        "{}\n",
        one_of({8, 16, 32}), one_of({"density", "analog"}), floor, floor,
        one_of({"", "off", "20:5,25:60,90:95"}), one_of({2.0, 2.0, 1.0, 0.25, 4.0}),
        one_of({20, 20, 20, 5, 200}), one_of({3, 3, 1, 8}));
  });
}

rc::Gen<std::string> any_stanza() {
  return rc::gen::exec([]() -> std::string {
    const int feed = one_of({10, 120, 600, 3000, 12000, 12000, 30000});
    const double size = std::min(feed / 300.0, one_of({0.02, 0.5, 5.0, 40.0, 40.0}));
    switch (between(0, 9)) {
      case 0:
        return fmt::format("G0 X{:.4f} Y{:.4f}\n", up_to(size), up_to(size));
      case 1:
        return one_of({"M3\n", "M4\n", "M4\n", "M5\n", "G4 P0.01\n", "G4 P0.5\n", "S300\n", "M8\n"});
      case 2:
        return fmt::format("G1 X{:.4f} Z{:.3f} F{}\n", up_to(size), up_to(size / 20), feed);
      case 3:
      case 4:
        return engraved_row(size, feed);
      case 5:
        return scribble(size, feed);
      case 6:
        return arc(size, feed);
      default:
        return fmt::format("M{} G1 X{:.4f} Y{:.4f} F{} S{}\n", one_of({3, 4}), up_to(size), up_to(size), feed,
                           any_power());
    }
  });
}

std::string job_of(const std::vector<std::string>& stanzas) {
  std::string job = "G91 G0 X0.2\nM4 S500\n";
  for (const std::string& stanza : stanzas) {
    job += stanza;
  }
  return job;
}

}  // namespace gfpulse::tests
