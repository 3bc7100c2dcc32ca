#include "bench/speed/jobs.hpp"

#include <fmt/core.h>

#include <complex>
#include <random>

namespace gfpulse::speed {

std::string vector_job(std::uint32_t seed) {
  constexpr int rings = 400;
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

std::string raster_job(std::uint32_t seed) {
  constexpr int rows = 100;
  constexpr int pixels = 1000;
  constexpr double pixel_mm = 0.1;
  constexpr double corner_mm = 10;

  std::mt19937 random(seed);
  std::string job = "G21 G90\nM4 S0\nF12000\n";
  for (int row = 0; row < rows; ++row) {
    const auto edge_mm = [&](int pixel) {
      return corner_mm + pixel_mm * (row % 2 == 0 ? pixel : pixels - pixel);
    };
    job += fmt::format("G0 X{:.1f} Y{:.1f}\n", edge_mm(0), corner_mm + pixel_mm * row);
    for (int pixel = 1; pixel <= pixels; ++pixel) {
      job += fmt::format("G1 X{:.1f} S{}\n", edge_mm(pixel), 1 + random() % 1000);
    }
  }
  return job + "M5\nG0 X0 Y0\n";
}

}  // namespace gfpulse::speed
