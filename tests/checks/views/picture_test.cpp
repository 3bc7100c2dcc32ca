#include <png.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <numeric>

#include "checks/views/plotter.hpp"
#include "checks/views/recorder.hpp"

namespace gfpulse::views {
namespace {

Picture picture_of(const Plotter& plotter) { return record_stream(Plotter::setup(), plotter.bytes).picture; }

int tone_at(const Picture& picture, Xy at) {
  const Raster<Tone>& tones = picture.tones;
  const Xy cell = (at - tones.corner) * (1 / tones.cell_mm);
  return tones.cells.at(static_cast<std::size_t>(cell.y) * tones.width + static_cast<std::size_t>(cell.x));
}

std::ranges::min_max_result<int> tones_along(const Picture& picture, Xy from, Xy to) {
  std::vector<int> tones;
  for (int part = 0; part <= 400; ++part) {
    tones.push_back(tone_at(picture, from + (to - from) * (part / 400.0)));
  }
  return std::ranges::minmax(tones);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(picture)

BOOST_AUTO_TEST_CASE(the_png_has_the_back_left_of_the_bed_at_its_top_left) {
  // Raw bytes, not the plotter's: 0x01 is a step to +X, and 0x0C a step to +Y, toward the front.
  std::vector<pulse::Byte> stream(1000, 0x10 | 0x01);
  stream.insert(stream.end(), 500, 0x10 | 0x0C);
  const std::string file = png_of(record_stream(Plotter::setup(), stream).picture.tones);

  png_image image{.version = PNG_IMAGE_VERSION};
  BOOST_REQUIRE(png_image_begin_read_from_memory(&image, file.data(), file.size()) != 0);
  image.format = PNG_FORMAT_GRAY;
  std::vector<png_byte> grey(std::size_t{image.width} * image.height);
  BOOST_REQUIRE(png_image_finish_read(&image, nullptr, grey.data(), 0, nullptr) != 0);

  const auto middle_row = std::span(grey).subspan(std::size_t{image.height} / 2 * image.width, image.width);
  std::vector<png_byte> middle_column;
  for (std::size_t row = 0; row < image.height; ++row) {
    middle_column.push_back(grey[row * image.width + image.width / 2]);
  }
  BOOST_TEST((std::ranges::min_element(middle_column) - middle_column.begin()) < image.height / 8);
  BOOST_TEST((std::ranges::min_element(middle_row) - middle_row.begin()) > image.width * 7 / 8);
  BOOST_TEST(std::ranges::min(middle_row) < 80);
  BOOST_TEST(middle_row[image.width / 2] > 230);
}

BOOST_AUTO_TEST_CASE(the_dose_is_the_time_at_full_power_over_the_area) {
  // A square millimetre holds 4 mm of rows, which take 40 ms, at half the density and half the duty.
  const Picture picture = picture_of(Plotter().power(64).fill({-15, -8}, 10, 0.25, 100, 10));
  BOOST_TEST(picture.full_dose_s_mm2 == 0.040 / 2 * 64 / 127, boost::test_tools::tolerance(0.03));
}

BOOST_AUTO_TEST_CASE(equal_energy_per_area_looks_the_same_however_it_is_made) {
  Plotter plotter;
  plotter.power(126).fill({0, 0}, 6, 0.15, 100);
  plotter.fill({10, 0}, 6, 0.15, 100, 10).fill({20, 0}, 6, 0.15, 200).fill({30, 0}, 6, 0.3, 100);
  plotter.power(63).fill({40, 0}, 6, 0.15, 100);
  const Picture picture = picture_of(plotter);

  const int half = tone_at(picture, {43, 3});
  BOOST_TEST(std::abs(tone_at(picture, {3, 3}) - full_tone) <= 2);
  BOOST_TEST(std::abs(half - full_tone / 2) <= 6);
  for (const double x : {13, 23, 33}) {
    BOOST_TEST(std::abs(tone_at(picture, {x, 3}) - half) <= 2, "at X" << x);
  }
  BOOST_TEST(tone_at(picture, {8, 3}) == 0);
}

BOOST_AUTO_TEST_CASE(rows_show_no_moire_and_no_gaps_at_any_size_of_cell) {
  // From crest to trough. At 8 microsteps, rounding the rows to whole steps makes about as much.
  constexpr int most_ripple = full_tone / 20;
  for (const double far_mm : {10, 100, 400}) {
    for (const double pitch_mm : {0.1, 0.127, 0.2, 0.254, 0.333, 0.5}) {
      Plotter plotter;
      plotter.travel({far_mm, 0}).cut({far_mm, 1}, 100).fill({0, 0}, 8, pitch_mm, 150, 12);
      const Picture picture = picture_of(plotter);
      const auto across = tones_along(picture, {4, 1.5}, {4, 6.5});
      const auto along = tones_along(picture, {1.5, 4}, {6.5, 4});
      BOOST_TEST_CONTEXT("pitch " << pitch_mm << ", cell " << picture.tones.cell_mm) {
        BOOST_TEST(across.max - across.min <= most_ripple);
        BOOST_TEST(along.max - along.min <= most_ripple);
        BOOST_TEST(across.min > full_tone - 8);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_light_score_and_a_deep_cut_leave_an_engraving_its_shades) {
  Plotter plotter;
  plotter.fill({0, 0}, 10, 0.15, 100).fill({12, 0}, 10, 0.15, 100, 8);
  plotter.travel({0, 20}).cut({400, 20}, 100, 5).travel({30, 30}).cut({0, 30}, 3);
  const Picture picture = picture_of(plotter);

  BOOST_TEST(tones_along(picture, {200, 19}, {200, 21}).max > 20);
  BOOST_TEST(tones_along(picture, {15, 29}, {15, 31}).max == darkest_tone);
  BOOST_TEST(tone_at(picture, {5, 5}) - tone_at(picture, {17, 5}) > 30);
}

BOOST_AUTO_TEST_CASE(a_score_shows_beside_a_cut_of_a_hundred_times_its_dose) {
  const Picture picture = picture_of(Plotter().cut({20, 0}, 2).travel({20, 5}).cut({0, 5}, 200));
  const int score = tones_along(picture, {10, 4.7}, {10, 5.3}).max;
  BOOST_TEST(score > 16);
  BOOST_TEST(score < tones_along(picture, {10, -0.3}, {10, 0.3}).max / 2);
}

BOOST_AUTO_TEST_CASE(a_burn_in_one_place_shows_there) {
  checks::Setup setup = Plotter::setup();
  setup.start_mm = {100, 50, 0};
  const Picture picture = record_stream(setup, Plotter().travel({3, 6}).stand(0.5, 20).bytes).picture;
  BOOST_TEST(tone_at(picture, {103, 56}) > 90);
  BOOST_TEST(tone_at(picture, {103.25, 56}) < 10);
}

BOOST_AUTO_TEST_CASE(nothing_burns_without_fire_or_without_duty) {
  for (const Plotter& plotter : {Plotter(), Plotter().travel({5, 5}), Plotter().power(0).cut({5, 5}, 50)}) {
    const Picture picture = picture_of(plotter);
    BOOST_TEST(picture.full_dose_s_mm2 == 0);
    BOOST_TEST(std::ranges::max(picture.tones.cells) == 0);
    BOOST_TEST(png_of(picture.tones).starts_with("\x89PNG"));
  }
}

BOOST_AUTO_TEST_CASE(the_grid_keeps_its_energy_and_its_size_as_the_burn_grows_any_way) {
  DoseGrid grid;
  const std::vector<Xy> spots{{1, 1}, {-30, 2}, {90, -40}, {-700, 300}, {5, -1e5}};
  for (const Xy spot : spots) {
    grid.add(spot, 2);
  }
  const Raster<float> doses = grid.doses(0);
  const double seconds =
      std::accumulate(doses.cells.begin(), doses.cells.end(), 0.0) * doses.cell_mm * doses.cell_mm;
  BOOST_TEST(seconds == 10.0, boost::test_tools::tolerance(1e-4));
  BOOST_TEST(doses.height <= 2048U);
  BOOST_TEST(doses.height > 1000U);
  BOOST_TEST(doses.corner.y < -1e5);
  BOOST_TEST(doses.corner.x < -700);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::views
