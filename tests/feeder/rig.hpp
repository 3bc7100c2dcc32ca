#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "feeder/feeder.hpp"
#include "interposer.hpp"
#include "sink/model/device_model.hpp"
#include "sink/null_sink.hpp"
#include "sink/tap.hpp"

namespace gfpulse::feeder {

using namespace std::chrono_literals;
using ByteVector = std::vector<pulse::Byte>;
using Lines = std::vector<std::string>;

inline constexpr pulse::Byte x_plus = 0x01;
inline constexpr pulse::Byte lit_x_plus = 0x11;

// Ten ticks a millisecond and a depth of 2000 ticks, so that expected values can be worked out by hand.
struct Setup {
  Options options{.tick_rate = {10'000}};
  sink::ModelOptions model;
  bool null_sink = false;
  Duration write_stall{};
  bool keeps_bytes = true;
};

// What the producer is to make: `ticks` times one byte, and its duty from each given tick on.
struct Move {
  Ticks ticks;
  pulse::Byte byte = x_plus;
  std::vector<std::pair<Ticks, int>> duties = {};
  int first_duty = pulse::full_duty;
};

// A feeder between a scripted producer and a sink, in virtual time.
class Rig {
 public:
  explicit Rig(const Setup& setup = {});

  void submit(const Command& command);
  // The move begins now, or as soon as the one before it has been produced.
  void play(const Move& move);
  // Unlocks, and gives the moves that follow a permit.
  void arm();
  // Both forget the moves that are left.
  void stop();
  void recover();

  // The model answers the call with EIO.
  void refuse(sink::Call call, std::int64_t times = 1) {
    model.inject(sink::Refusal{call, sink::Error::io_error, times});
  }

  void run_for(Duration duration);
  void stall_producer(Duration duration);
  // Time passes for the device alone.
  void freeze(Duration duration);

  template <class Kind>
  [[nodiscard]] std::vector<Kind> reported() const {
    std::vector<Kind> found;
    for (const Report& report : reports) {
      if (const auto* kind = std::get_if<Kind>(&report)) {
        found.push_back(*kind);
      }
    }
    return found;
  }

  [[nodiscard]] std::int64_t played_x() const { return model.facts().played.net_steps[x_axis]; }
  [[nodiscard]] std::ptrdiff_t logged(const std::string& line) const {
    return std::ranges::count(attribute_log, line);
  }
  [[nodiscard]] Lines log_of(const std::string& attribute) const;

  Instant now{1000s};
  TickQueue queue;
  ByteVector dump;
  std::vector<std::size_t> write_sizes;
  Lines latch_log;
  Lines attribute_log;
  std::vector<Report> reports;
  std::vector<sink::RunEnd> run_ends;
  std::int64_t wake_ups = 0;
  std::function<void()> during_write_stall = [] {};

  sink::DeviceModel model;
  sink::NullSink null;
  Interposer interposer;
  sink::Tap tap;
  Feeder feeder;

 private:
  sink::TapOptions tap_options(const Setup& setup);
  void begin_next();
  void produce();
  void hear_reports();
  void pass_time(Instant until);

  TickRate rate_;
  Duration stride_;
  std::deque<Move> moves_;
  Ticks produced_ = 0;  // Of the first move.
  std::int64_t runs_ = 0;
  std::optional<Pace> pace_;
  Instant stalled_until_{};
  bool interrupted_ = false;
};

// Stretches of equal bytes, as in "ff 00*2000 11*50 00".
std::string outline(const ByteVector& bytes);

inline bool chore_succeeds(Rig& rig, Chore chore, Duration within = std::chrono::milliseconds(1)) {
  const std::size_t before = rig.reported<Done>().size();
  rig.submit(chore);
  rig.run_for(within);
  return rig.reported<Done>().at(before).succeeded;
}

}  // namespace gfpulse::feeder
