#include <png.h>

#include <array>
#include <cmath>
#include <stdexcept>

#include "checks/views/burn/picture.hpp"

namespace gfpulse::views {
namespace {

// Pale wood, and how it scorches. web/page.css gives the bed the first colour.
std::vector<png_byte> palette() {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{251, 244, 228}, {226, 187, 130}, {172, 114, 60}, {92, 50, 26}, {14, 9, 8}}};
  std::vector<png_byte> colours;
  for (int tone = 0; tone <= darkest_tone; ++tone) {
    const double position = tone * static_cast<double>(stops.size() - 1) / (darkest_tone + 1);
    const auto stop = static_cast<std::size_t>(position);
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const double level =
          std::lerp(stops[stop][channel], stops[stop + 1][channel], position - static_cast<double>(stop));
      colours.push_back(static_cast<png_byte>(std::lround(level)));
    }
  }
  return colours;
}

}  // namespace

std::string png_of(const Raster<Tone>& tones) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(tones.width),
                  .height = static_cast<png_uint_32>(tones.height),
                  .format = PNG_FORMAT_RGB_COLORMAP,
                  .flags = PNG_IMAGE_FLAG_FAST,
                  .colormap_entries = darkest_tone + 1};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, tones.cells.data(), 0, palette().data()) ==
      0) {
    throw std::runtime_error(std::string("cannot encode the picture: ") + image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace gfpulse::views
