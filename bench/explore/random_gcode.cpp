#include "bench/explore/random_gcode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace gfpulse::explore {
namespace {

// A feed, and a length that takes a fraction of a second at it.
struct MoveSize {
  int feed_mm_min;
  int length_um;
};

MoveSize any_size(Dice& dice) {
  const int feed = dice.one_of({300, 600, 1200, 3000, 3000, 6000, 12000, 30000});
  const int milliseconds = dice.one_of({2, 30, 150, 300, 300, 700});
  return {feed, std::min(feed, 12000) * milliseconds / 60};
}

// Often nothing, so that many moves run along an axis.
int up_to(Dice& dice, int most) { return dice.one_in(4) ? 0 : dice.between(-most, most); }

int any_power(Dice& dice) {
  return dice.one_of({0, 1, 1000, 1000, dice.between(1, 100), dice.between(1, 1000), dice.between(1, 1000)});
}

double in_mm(int micrometres) { return micrometres / 1000.0; }

std::string offset_within(Dice& dice, int reach_um) {
  const std::array offset{up_to(dice, reach_um), up_to(dice, reach_um)};
  return fmt::format("X{} Y{}", in_mm(offset[0]), in_mm(offset[1]));
}

std::string feed_and_power(Dice& dice, MoveSize size) {
  return fmt::format("F{} S{}", size.feed_mm_min, any_power(dice));
}

std::string straight_cut(Dice& dice, MoveSize size) {
  const std::string offset = offset_within(dice, size.length_um);
  return fmt::format("G91 G1 {} {}", offset, feed_and_power(dice, size));
}

std::string rapid_move(Dice& dice, MoveSize size) { return "G91 G0 " + offset_within(dice, size.length_um); }

std::string arc_cut(Dice& dice, MoveSize size) {
  const int i = dice.between(20, 20 + size.length_um / 5);
  const int j = up_to(dice, size.length_um / 5);
  const auto end = dice.one_of<std::array<int, 2>>({{0, 0}, {2 * i, 2 * j}, {i - j, i + j}});
  const int sense = dice.one_of({2, 3});
  return fmt::format("G91 G{} X{} Y{} I{} J{} {}", sense, in_mm(end[0]), in_mm(end[1]), in_mm(i), in_mm(j),
                     feed_and_power(dice, size));
}

std::string engraved_row(Dice& dice, MoveSize size) {
  const int width = std::min(dice.one_of({10, 50, 100, 300}), size.length_um);
  const int pixel = dice.one_in(2) ? width : -width;
  std::string lines = fmt::format("G91 G1 X{} F{} S0", in_mm(10 * pixel), size.feed_mm_min);
  for (int left = dice.between(2, 20); left > 0; --left) {
    lines += fmt::format(" / X{} S{}", in_mm(pixel), any_power(dice));
  }
  return lines;
}

// Moves of a few steps, of less than one, and of none.
std::string tiny_moves(Dice& dice, MoveSize size) {
  std::string lines = "G91 G1 " + feed_and_power(dice, size);
  const int reach_um = dice.one_of({3, 20, 100});
  for (int left = dice.between(1, 10); left > 0; --left) {
    lines += " / " + offset_within(dice, reach_um);
  }
  return lines;
}

std::string without_motion(Dice& dice, MoveSize /*size*/) {
  return dice.one_of(
      {"M3", "M4", "M5", "S0", "S300", "G4 P0", "G4 P0.01", "G4 P0.25", "M8", "M9", "M0", "M2"});
}

// The parser has taken the move while the rest of its line still waits.
std::string cut_that_waits(Dice& dice, MoveSize size) {
  const std::string cut = straight_cut(dice, size);
  return cut + dice.one_of({" M3", " M4", " M5", " M8", " M2"});
}

using PieceKind = std::string (*)(Dice&, MoveSize);
constexpr auto piece_kinds =
    std::to_array<PieceKind>({straight_cut, straight_cut, straight_cut, straight_cut, arc_cut, engraved_row,
                              tiny_moves, cut_that_waits, rapid_move, without_motion});

}  // namespace

std::string random_piece(Dice& dice, bool has_lens) {
  const MoveSize size = any_size(dice);
  if (has_lens && dice.one_in(5)) {
    const std::string cut = straight_cut(dice, size);
    return cut + dice.one_of({" Z0.4", " Z-0.4", " Z0.1"});
  }
  return dice.pick(piece_kinds)(dice, size);
}

std::string random_job(Dice& dice, bool has_lens) {
  std::string lines = dice.one_of({"M3", "M4"});
  for (int left = dice.between(1, 5); left > 0; --left) {
    lines += " / " + random_piece(dice, has_lens);
  }
  return lines + dice.one_of({"", "", "", " / M5", " / M2", " / M5 / G91 G0 X-2 / M30"});
}

std::string random_jog(Dice& dice) {
  const MoveSize size = any_size(dice);
  return fmt::format("G91 {} F{}", offset_within(dice, size.length_um), size.feed_mm_min);
}

}  // namespace gfpulse::explore
