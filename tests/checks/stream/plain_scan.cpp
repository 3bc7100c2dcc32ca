#include "plain_scan.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "checks/stream/burst_scan.hpp"
#include "checks/stream/rest_scan.hpp"

namespace gfpulse::tests {
namespace {

struct PlayedTick {
  pulse::Byte byte;
  checks::StreamPlace place;
};

class PlainScanner {
 public:
  PlainScanner(const checks::Setup& setup, pulse::Bytes stream) : setup_(setup) {
    for (const pulse::Byte byte : stream) {
      play(byte);
    }
    if (figures_.ends_lit()) {
      result_.faults["stream.ends-dark"].push_back(last_step_byte_place_);
    }
    find_lit_runs();
    find_stray_fire();
    for (const Axis axis : all_axes) {
      find_bursts(axis);
    }
    std::ranges::stable_sort(result_.faults["stream.no-step-burst"], {}, &checks::StreamPlace::offset);
  }

  const PlainScan& result() const { return result_; }

 private:
  void play(pulse::Byte byte) {
    const checks::StreamPlace place = setup_.place(figures_.bytes++, figures_.ticks, figures_.net_steps);
    if (place.offset == 0) {
      figures_.first_byte = byte;
      if (!pulse::is_power(byte)) {
        result_.faults["stream.leading-power"].push_back(place);
      }
    }
    if (!pulse::is_power(byte)) {
      play_step_byte(byte, place);
    } else if (after_power_) {
      ++figures_.adjacent_power_pairs;
      result_.faults["stream.no-adjacent-power"].push_back(place);
      play_tick(pulse::dark, place);
    } else {
      figures_.first_power_offset = figures_.first_power_offset.value_or(place.offset);
      zero_duty_unlit_ = pulse::duty_of(byte) == 0;
    }
    after_power_ = pulse::is_power(byte);
    figures_.power_bytes += after_power_ ? 1 : 0;
  }

  void play_step_byte(pulse::Byte byte, const checks::StreamPlace& place) {
    figures_.last_step_byte = byte;
    last_step_byte_place_ = place;
    if (pulse::fires(byte)) {
      if (figures_.fire_ticks++ == 0) {
        figures_.first_fire_offset = place.offset;
        if (figures_.power_bytes == 0) {
          result_.faults["stream.power-before-fire"].push_back(place);
        }
      }
      if (std::exchange(zero_duty_unlit_, false)) {
        result_.faults["stream.no-fire-at-zero-duty"].push_back(place);
      }
    }
    play_tick(byte, place);
  }

  void play_tick(pulse::Byte byte, const checks::StreamPlace& place) {
    for (const Axis axis : all_axes) {
      const int motion = pulse::motion_of(byte, axis);
      figures_.net_steps[axis] += motion;
      figures_.total_steps[axis] += std::abs(motion);
      figures_.steps_after_step[axis] += std::abs(motion * motion_at(figures_.ticks - 1, axis));
      figures_.least_steps[axis] = std::min(figures_.least_steps[axis], figures_.net_steps[axis]);
      figures_.most_steps[axis] = std::max(figures_.most_steps[axis], figures_.net_steps[axis]);
    }
    ticks_.push_back({byte, place});
    ++figures_.ticks;
  }

  const PlayedTick& at(Ticks tick) const { return ticks_[static_cast<std::size_t>(tick)]; }

  int motion_at(Ticks tick, Axis axis) const {
    return tick >= 0 && tick < std::ssize(ticks_) ? pulse::motion_of(at(tick).byte, axis) : 0;
  }

  void find_lit_runs() {
    Ticks run = 0;
    for (const auto& [byte, place] : ticks_) {
      run = pulse::fires(byte) && !pulse::steps(byte) ? run + 1 : 0;
      figures_.longest_lit_stepless_run = std::max(figures_.longest_lit_stepless_run, run);
      if (run == interval_ + 1) {
        result_.faults["stream.no-lit-rest"].push_back(place);
      }
    }
  }

  void find_stray_fire() {
    constexpr Ticks cap = checks::StreamFigures::farthest_fire_cap;
    std::vector<Ticks> to_next_step(ticks_.size() + 1, cap);
    for (std::size_t tick = ticks_.size(); tick-- > 0;) {
      to_next_step[tick] = pulse::steps(ticks_[tick].byte) ? 0 : to_next_step[tick + 1] + 1;
    }
    Ticks from_last_step = cap;
    bool reported = false;
    for (std::size_t tick = 0; tick < ticks_.size(); ++tick) {
      const auto& [byte, place] = ticks_[tick];
      from_last_step = pulse::steps(byte) ? 0 : from_last_step + 1;
      reported = reported && !pulse::steps(byte);
      const Ticks distance = pulse::fires(byte) ? std::min({from_last_step, to_next_step[tick], cap}) : 0;
      figures_.farthest_fire_from_step = std::max(figures_.farthest_fire_from_step, distance);
      if (distance > interval_ && !std::exchange(reported, true)) {
        result_.faults["stream.fire-near-step"].push_back(place);
      }
    }
  }

  int steps_in_short_window(Ticks last, Axis axis) const {
    int steps = 0;
    for (Ticks back = 0; back < checks::StepRateLimit::short_ticks; ++back) {
      steps += std::abs(motion_at(last - back, axis));
    }
    return steps;
  }

  void find_bursts(Axis axis) {
    using Limit = checks::StepRateLimit;
    const Limit limit(setup_.mechanics, axis);
    std::int64_t lead = 0;
    for (Ticks start = 0; start < figures_.ticks; start += checks::block_bytes) {
      std::optional<Ticks> fault;
      Ticks last_step = 0;
      for (Ticks tick = start; tick < start + checks::block_bytes && !fault; ++tick) {
        if (const int motion = motion_at(tick, axis); motion != 0) {
          lead += motion * Limit::unit;
          last_step = tick;
          fault = steps_in_short_window(tick, axis) > limit.short_steps ? std::optional(tick) : std::nullopt;
        }
      }
      lead = (lead < 0 ? -1 : 1) * std::max<std::int64_t>(std::abs(lead) - limit.per_block, 0);
      if (fault || std::abs(lead) > Limit::most_lead) {
        result_.faults["stream.no-step-burst"].push_back(at(fault.value_or(last_step)).place);
        lead = 0;
        start += Ticks{Limit::quiet_blocks} * checks::block_bytes;
      }
    }
  }

  const checks::Setup& setup_;
  Ticks interval_ = checks::longest_step_interval(setup_);
  PlainScan result_;
  checks::StreamFigures& figures_ = result_.figures;
  std::vector<PlayedTick> ticks_;
  checks::StreamPlace last_step_byte_place_{};
  bool after_power_ = false;
  bool zero_duty_unlit_ = false;
};

}  // namespace

PlainScan plain_scan(const checks::Setup& setup, pulse::Bytes stream) {
  return PlainScanner(setup, stream).result();
}

}  // namespace gfpulse::tests
