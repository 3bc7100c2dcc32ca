#include "checks/stream/power_scan.hpp"

#include <fmt/core.h>

namespace gfpulse::checks {
namespace {

std::int64_t offset_of(const Window& window, const PowerBlock& block, int bit) {
  return window.first_offset() + (&block - window.power_blocks().data()) * block_bytes + bit;
}

std::optional<std::int64_t> first_offset_in(const Window& window, Mask PowerBlock::*kind) {
  for (const PowerBlock& block : window.power_blocks()) {
    if (block.*kind != 0) {
      return offset_of(window, block, std::countr_zero(block.*kind));
    }
  }
  return std::nullopt;
}

// One finding for each byte in `faults`.
void add_each(Findings& findings, Mask faults, const Window& window, const PowerBlock& block,
              const char* message) {
  for (; faults != 0 && findings.kept.size() < Findings::most_kept; faults &= faults - 1) {
    findings.add([&] {
      return Finding{message, window.place_of_byte(offset_of(window, block, std::countr_zero(faults)))};
    });
  }
  findings.count += std::popcount(faults);
}

}  // namespace

void PowerScan::scan(const Window& window, StreamFigures& figures) {
  std::int64_t applied = 0;
  Mask any_discarded = 0;
  Mask any_zero_duty = 0;
  for (const PowerBlock& block : window.power_blocks()) {
    applied += std::popcount(block.applied);
    any_discarded |= block.discarded;
    any_zero_duty |= block.zero_duty;
  }
  if (any_discarded != 0) {
    find_adjacent_power(window);
  }
  if (any_zero_duty != 0 || zero_duty_unlit_) {
    find_fire_at_zero_duty(window);
  }
  note_firsts(window, figures);
  note_last_step_byte(window, figures);

  figures.bytes += std::ssize(window.bytes());
  figures.ticks += std::ssize(window.bytes()) - applied;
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
    figures.first_power_offset = first_offset_in(window, &PowerBlock::applied);
  }
  if (!figures.first_fire_offset) {
    const auto fire = figures.first_fire_offset = first_offset_in(window, &PowerBlock::fire);
    if (fire && (!figures.first_power_offset || *fire < *figures.first_power_offset)) {
      fire_before_power.add([&] {
        return Finding{"FIRE before any power byte, at a duty that may be full", window.place_of_byte(*fire)};
      });
    }
  }
}

void PowerScan::note_last_step_byte(const Window& window, StreamFigures& figures) {
  const pulse::Bytes bytes = window.bytes();
  for (std::size_t index = window.power_blocks().size(); index-- > 0;) {
    const PowerBlock& block = window.power_blocks()[index];
    const auto length =
        static_cast<int>(std::min<std::size_t>(bytes.size() - index * block_bytes, block_bytes));
    if (const Mask step_bytes = ~(block.applied | block.discarded) & first_bytes(length); step_bytes != 0) {
      last_step_offset_ = offset_of(window, block, block_bytes - 1 - std::countl_zero(step_bytes));
      figures.last_step_byte = bytes[static_cast<std::size_t>(last_step_offset_ - window.first_offset())];
      return;
    }
  }
}

void PowerScan::find_adjacent_power(const Window& window) {
  for (const PowerBlock& block : window.power_blocks()) {
    add_each(adjacent_power, block.discarded, window, block,
             "a power byte follows another, and is discarded");
  }
}

// A bit that is added just after each zero duty carries through the bytes that change nothing, and comes to
// rest on the next FIRE or the next duty.
void PowerScan::find_fire_at_zero_duty(const Window& window) {
  bool carry = zero_duty_unlit_;
  for (const PowerBlock& block : window.power_blocks()) {
    const Mask passive = ~(block.applied | block.fire);
    const Mask landed = passive + (block.zero_duty << 1 | (carry ? 1U : 0U));
    carry = landed < passive || block.zero_duty >> (block_bytes - 1) != 0;
    if (const Mask faults = landed & block.fire; faults != 0) {
      add_each(fire_at_zero_duty, faults, window, block, "FIRE at duty 0, which cuts nothing");
    }
  }
  zero_duty_unlit_ = carry;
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
