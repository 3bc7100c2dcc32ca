#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <system_error>

#include "sink/attribute.hpp"
#include "sink/pulse/axes.hpp"
#include "sink/pulse/byte.hpp"

namespace gfpulse::sink {

// An errno, or `ok`.
using Error = std::errc;
inline constexpr Error ok{};

inline std::string describe(Error error) { return std::make_error_code(error).message(); }

template <class T>
struct Reading {
  Error error = ok;
  T value{};

  explicit operator bool() const { return error == ok; }
};

// The device's own counts, in its own widths.
struct Counters {
  PerAxis<std::int32_t> steps{};
  std::uint32_t bytes_played = 0;    // Wraps.
  std::uint32_t bytes_accepted = 0;  // Saturates.

  static constexpr Counters of(const Steps& steps, std::int64_t played, std::int64_t accepted) {
    const auto narrow = [&](Axis axis) { return static_cast<std::int32_t>(steps[axis]); };
    return {{narrow(x_axis), narrow(y_axis), narrow(z_axis)},
            static_cast<std::uint32_t>(played),
            static_cast<std::uint32_t>(std::min<std::int64_t>(accepted, UINT32_MAX))};
  }
};

// What a seek to 0, 1 or 2 clears. The byte counters go with the ring.
enum class Clear { everything, ring, position };

// The pulse device, one system call to a function, so that one feeder drives the machine, the null sink and
// the model. `set` may be called from any thread, also while another is inside `write`.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  virtual Error open() = 0;
  virtual Error arm_dead_man() = 0;  // flock: from then on, the last close halts a run.
  virtual void close() = 0;

  virtual Error write(pulse::Bytes bytes) = 0;  // All of them or none.
  virtual Error seek(Clear what) = 0;

  virtual Error set(Attribute attribute, std::int64_t value) = 0;
  virtual Reading<std::int64_t> get(Attribute attribute) = 0;
  virtual Reading<State> state() = 0;
  virtual Reading<Counters> counters() = 0;

  // No system call: an unlock was asked for and not written, as the latch was ours already.
  virtual void note_skipped_unlock() {}
};

}  // namespace gfpulse::sink
