#include "checks/stream/power_scan.hpp"

#include <fmt/core.h>

namespace gfpulse::checks {
namespace {

using Masks = std::array<Mask, Batch::most_blocks>;

Masks masks_of(const Window& window, pulse::Byte care, pulse::Byte value) {
  Masks masks{};
  find_bytes(window.bytes(), care, value, masks);
  return masks;
}

Masks fire_masks(const Window& window) {
  return masks_of(window, pulse::power_bit | pulse::fire_bit, pulse::fire_bit);
}

std::int64_t offset_of(const Window& window, std::size_t block, int bit) {
  return window.first_offset() + static_cast<std::int64_t>(block * block_bytes) + bit;
}

std::optional<std::int64_t> first_offset_in(const Window& window, std::span<const Mask> masks) {
  for (std::size_t block = 0; block < masks.size(); ++block) {
    if (masks[block] != 0) {
      return offset_of(window, block, first_bit(masks[block]));
    }
  }
  return std::nullopt;
}

// One finding for each byte in `faults`.
void add_each(Findings& findings, const Masks& faults, const Window& window, const char* message) {
  for (std::size_t block = 0; block < faults.size() && findings.kept.size() < Findings::most_kept; ++block) {
    for (Mask rest = faults[block]; rest != 0 && findings.kept.size() < Findings::most_kept;
         rest &= rest - 1) {
      findings.kept.push_back({message, window.place_of_byte(offset_of(window, block, first_bit(rest)))});
    }
  }
  for (const Mask mask : faults) {
    findings.count += std::popcount(mask);
  }
}

}  // namespace

void PowerScan::scan(const Window& window, StreamFigures& figures) {
  if (window.squeezed().any_discarded) {
    find_adjacent_power(window);
  }
  if (window.squeezed().any_zero_duty || zero_duty_unlit_) {
    find_fire_at_zero_duty(window);
  }
  note_firsts(window, figures);
  note_last_step_byte(window, figures);

  figures.bytes += std::ssize(window.bytes());
  figures.ticks += static_cast<Ticks>(window.squeezed().ticks);
  figures.adjacent_power_pairs = adjacent_power.count;
  figures.power_bytes = figures.bytes - figures.ticks + adjacent_power.count;
}

void PowerScan::note_firsts(const Window& window, StreamFigures& figures) {
  if (!figures.first_byte) {
    const pulse::Byte first = window.bytes().front();
    figures.first_byte = first;
    if (!pulse::is_power(first)) {
      no_leading_power.add([&] {
        return Finding{fmt::format("the first byte is 0x{:02x}, not a power byte", first),
                       window.place_of_byte(0)};
      });
    }
  }
  if (!figures.first_power_offset) {
    figures.first_power_offset = first_offset_in(window, window.applied_power());
  }
  if (!figures.first_fire_offset) {
    const auto fire = figures.first_fire_offset = first_offset_in(window, fire_masks(window));
    if (fire && (!figures.first_power_offset || *fire < *figures.first_power_offset)) {
      fire_before_power.add([&] {
        return Finding{"FIRE before any power byte, at a duty that may be full", window.place_of_byte(*fire)};
      });
    }
  }
}

void PowerScan::note_last_step_byte(const Window& window, StreamFigures& figures) {
  const pulse::Bytes bytes = window.bytes();
  const auto last = std::find_if_not(bytes.rbegin(), bytes.rend(), pulse::is_power);
  if (last != bytes.rend()) {
    figures.last_step_byte = *last;
    last_step_offset_ = window.first_offset() + (bytes.rend() - last) - 1;
  }
}

void PowerScan::find_adjacent_power(const Window& window) {
  Masks faults = masks_of(window, pulse::power_bit, pulse::power_bit);
  for (std::size_t block = 0; block < window.applied_power().size(); ++block) {
    faults[block] &= ~window.applied_power()[block];
  }
  add_each(adjacent_power, faults, window, "a power byte follows another, and is discarded");
}

// A bit that is added just after each zero duty carries through the bytes that change nothing, and comes to
// rest on the next FIRE or the next duty.
void PowerScan::find_fire_at_zero_duty(const Window& window) {
  const Masks zeros = masks_of(window, 0xff, pulse::power(0));
  Masks faults = fire_masks(window);
  bool carry = zero_duty_unlit_;
  for (std::size_t block = 0; block < window.applied_power().size(); ++block) {
    const Mask applied = window.applied_power()[block];
    const Mask zero_duty = zeros[block] & applied;
    const Mask passive = ~(applied | faults[block]);
    const Mask landed = passive + (zero_duty << 1 | (carry ? 1U : 0U));
    carry = landed < passive || zero_duty >> (block_bytes - 1) != 0;
    faults[block] &= landed;
  }
  zero_duty_unlit_ = carry;
  add_each(fire_at_zero_duty, faults, window, "FIRE at duty 0, which cuts nothing");
}

void PowerScan::finish(const Setup& setup, const StreamFigures& figures) {
  if (!figures.ends_lit()) {
    return;
  }
  // Only power bytes follow the last step byte, and all but the first of them take a tick.
  const Ticks later_ticks = std::max<Ticks>(figures.bytes - last_step_offset_ - 2, 0);
  Steps moved = figures.net_steps;
  for (const Axis axis : all_axes) {
    moved[axis] -= pulse::motion_of(*figures.last_step_byte, axis);
  }
  lit_end.add([&] {
    return Finding{fmt::format("the last step byte, 0x{:02x}, has FIRE set", *figures.last_step_byte),
                   setup.place(last_step_offset_, figures.ticks - 1 - later_ticks, moved)};
  });
}

}  // namespace gfpulse::checks
