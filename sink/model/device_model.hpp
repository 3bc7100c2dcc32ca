#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sink/model/fault.hpp"
#include "sink/model/light_gate.hpp"
#include "sink/model/play_clock.hpp"
#include "sink/model/pulse_ring.hpp"
#include "sink/model/witness.hpp"
#include "sink/sink.hpp"

namespace gfpulse::sink {

struct ModelOptions {
  std::int64_t clock_error_ppm = 0;  // Positive plays fast. The machine is expected to show -107.
  std::int64_t ring_bytes = std::int64_t{32} << 20;

  // A supervisor holds the device open and has turned the rail on. When the process ends, it stops and locks.
  bool supervised = false;
  // Without a button, an unlock stands for the press that clears the button latch.
  bool has_button = false;
};

// The kernel driver and the laser's hardware gate, in virtual time, for one thread. Every call happens at the
// instant of the last `advance`.
class DeviceModel final : public Sink {
 public:
  explicit DeviceModel(Instant now, const ModelOptions& options = {}, Witness witness = {});

  // Plays up to `now`. The outcome does not depend on how often it is called, so it has no deadline.
  void advance(Instant now);

  void set_switches(const Switches& switches);
  void inject(const Fault& fault);

  // What is so, whichever calls are being refused.
  [[nodiscard]] const Facts& facts() const { return facts_; }
  [[nodiscard]] State true_state() const { return state_; }
  [[nodiscard]] bool locked() const { return gate_.locked(); }
  [[nodiscard]] bool light_on() const { return ring_.fire_level() && gate_.passes(); }
  [[nodiscard]] int duty() const { return ring_.duty(); }
  [[nodiscard]] std::int64_t unplayed_bytes() const { return ring_.unplayed(); }
  [[nodiscard]] std::int64_t value_of(Attribute attribute) const;

  Error open() override;
  Error arm_dead_man() override;
  Error disarm_dead_man();
  void close() override;
  Error write(pulse::Bytes bytes) override;
  Error seek(Clear what) override;
  Error set(Attribute attribute, std::int64_t value) override;
  Reading<std::int64_t> get(Attribute attribute) override;
  Reading<State> state() override;
  Reading<Counters> counters() override;

 private:
  Error refusal_of(Call call);
  void suffer(Mishap mishap);
  std::int64_t& stored(Attribute attribute) { return values_[static_cast<std::size_t>(attribute)]; }
  Error store(Attribute attribute, std::int64_t value);

  Error run();
  Error stop();
  Error halt();
  Error enable();
  Error disable();
  [[nodiscard]] std::int64_t heeded_fault_lines() const;
  void check_fault_lines();
  void trip_dead_man();

  void play_until(Instant until);
  void publish_light_samples();
  void account(const PulseRing::Stretch& stretch);
  pulse::Bytes darkened(pulse::Bytes bytes);
  void end_run(State next, RunEnd how);

  ModelOptions options_;
  Witness witness_;
  Instant now_;
  Facts facts_;

  State state_;
  std::array<std::int64_t, attribute_count> values_{};
  PulseRing ring_;
  PlayClock clock_;
  LightGate gate_;
  Steps position_{};
  bool awaits_power_ = false;  // This run has played neither a power byte nor FIRE yet.
  std::vector<pulse::Byte> darkened_;

  bool open_ = false;
  bool dead_man_armed_ = false;

  std::vector<Refusal> refusals_;
  std::int64_t fault_lines_ = 0;
  bool has_head_ = true;
  bool stray_light_ = false;

  // LASER_ON over the second that is being sampled.
  Instant next_publication_;
  Ticks lit_ticks_published_ = 0;
};

}  // namespace gfpulse::sink
