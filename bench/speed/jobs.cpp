#include "bench/speed/jobs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <complex>
#include <random>

namespace gfpulse::speed {
namespace {

// Cuts of 1 mm along X, and up to a half along Y, at 20 mm/min.
std::string slow_job(std::uint32_t seed, int cuts) {
  std::mt19937 random(seed);
  std::string job = "G21 G91\nM3 S1000 F20\n";
  for (int cut = 0; cut < cuts; ++cut) {
    job += fmt::format("G1 X1 Y0.{:03}\n", random() % 500);
  }
  return job + "M5\n";
}

// Half circles of 0.1 to 0.5 mm radius, end to end.
std::string arcs_job(std::uint32_t seed, int arcs) {
  constexpr int arcs_in_row = 100;

  std::mt19937 random(seed);
  std::string job = "G21 G90\nG0 X100 Y10\nG91 M4 S800 F3000\n";
  for (int arc = 0; arc < arcs; ++arc) {
    const double radius_mm = static_cast<double>(100 + random() % 400) / 1000;
    const double to_centre_mm = arc / arcs_in_row % 2 == 0 ? radius_mm : -radius_mm;
    job += fmt::format("G{} X{:.3f} I{:.3f}\n", 2 + arc % 2, 2 * to_centre_mm, to_centre_mm);
    job += (arc + 1) % arcs_in_row == 0 ? "G0 Y1\n" : "";
  }
  return job + "M5\n";
}

// Dashes of 0.1 mm, each between an M3 and an M5.
std::string toggles_job(std::uint32_t seed, int dashes) {
  std::mt19937 random(seed);
  std::string job = "G21 G91 F3000\n";
  for (int dash = 0; dash < dashes; ++dash) {
    job += fmt::format("M3 S{}\nG1 X0.1\nM5\nG0 X0.1\n", 100 + random() % 900);
  }
  return job;
}

// Random bytes, which break most rules all the time.
std::string noise_dump(std::uint32_t seed, int bytes) {
  std::mt19937 random(seed);
  std::string dump(static_cast<std::size_t>(bytes), '\0');
  std::ranges::generate(dump, [&] { return static_cast<char>(random()); });
  return dump;
}

}  // namespace

std::string vector_job(std::uint32_t seed, int rings) {
  constexpr int sides = 120;
  constexpr double radius_mm = 40;
  constexpr std::complex<double> three_degrees{0.9986295347545738, 0.05233595624294384};

  std::mt19937 random(seed);
  const auto anywhere = [&] { return 50 + static_cast<double>(random() % 4000) / 100; };
  std::string job = "G21 G90\nM4 S600 F6000\n";
  for (int ring = 0; ring < rings; ++ring) {
    const std::complex<double> centre{anywhere(), anywhere()};
    std::complex<double> spoke = radius_mm;
    for (int corner = 0; corner <= sides; ++corner, spoke *= three_degrees) {
      job += fmt::format("G{} X{:.3f} Y{:.3f}\n", corner == 0 ? 0 : 1, (centre + spoke).real(),
                         (centre + spoke).imag());
    }
  }
  return job + "M5\nG0 X0 Y0\n";
}

std::string raster_job(std::uint32_t seed, int rows, int pixels) {
  const double pixel_mm = 100.0 / pixels;
  constexpr double corner_mm = 10;

  std::mt19937 random(seed);
  std::string job = "G21 G90\nM4 S0\nF12000\n";
  for (int row = 0; row < rows; ++row) {
    const auto edge_mm = [&](int pixel) {
      return corner_mm + pixel_mm * (row % 2 == 0 ? pixel : pixels - pixel);
    };
    job += fmt::format("G0 X{:g} Y{:g}\n", edge_mm(0), corner_mm + pixel_mm * row);
    for (int pixel = 1; pixel <= pixels; ++pixel) {
      job += fmt::format("G1 X{:g} S{}\n", edge_mm(pixel), 1 + random() % 1000);
    }
  }
  return job + "M5\nG0 X0 Y0\n";
}

std::vector<InputKind> unusual_inputs() {
  return {
      {"Slow cuts", [](std::uint32_t seed, int size) { return Input{slow_job(seed, 3 * size)}; }},
      {"Dense arcs", [](std::uint32_t seed, int size) { return Input{arcs_job(seed, 200 * size)}; }},
      {"Toggles", [](std::uint32_t seed, int size) { return Input{toggles_job(seed, 200 * size)}; }},
      {"Analog raster",
       [](std::uint32_t seed, int size) {
         return Input{raster_job(seed, 10 * size), "laser_power_model = analog\n"};
       }},
      {"Noise",
       [](std::uint32_t seed, int size) {
         return Input{std::string(small_job), "", noise_dump(seed, 1'000'000 * size)};
       }},
  };
}

}  // namespace gfpulse::speed
