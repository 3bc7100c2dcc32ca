#pragma once

#include <optional>
#include <string>
#include <vector>

#include "controller/gcode/interpreter.hpp"
#include "controller/machine/frame.hpp"
#include "controller/machine/knobs.hpp"
#include "controller/machine/procedure.hpp"
#include "controller/protocol/port.hpp"
#include "controller/protocol/state_json.hpp"
#include "controller/safety/guard.hpp"
#include "controller/settings/store.hpp"

namespace gfpulse::machine {

using gcode::Error;
using motion::State;

// How long a `$` command, and how long a job, waits for the device to finish playing.
inline constexpr Duration command_patience = std::chrono::seconds(3);
inline constexpr Duration job_patience = std::chrono::seconds(5);

struct Sender {
  bool connected = false;
  bool loopback = true;
  std::string peer;
  std::int64_t generation = 0;  // Rises with each connect and each disconnect.
  Instant connected_at{};
  std::optional<Instant> last_line_at;  // Of the last byte of a line that was not empty.
};

// The package M-code that the job waits for, if any.
struct PackageCall {
  std::int64_t calls = 0;
  std::optional<protocol::PortState::Wait> wait;
  std::optional<protocol::port::CodeResult> result;
};

struct CameraHome {
  bool device_lent = false;
  bool command_running = false;
  bool succeeded = false;
};

// The parts of one controller, for the commands that act on several of them.
struct Machine {
  Machine(Instant start, const controller::Options& fixed, const controller::BootFiles& boot,
          feeder::TickQueue& queue);

  // Hands the settings to the parts that work from them.
  void apply_settings();
  void apply_knobs() { cycle.set_overrides(knobs.in_force()); }

  // The interpreter follows the planned position through stops and homing.
  void sync_position();
  void adopt_planned_position();

  // Zeroes the device's counters, so that they and the anchor file give the position from here on.
  void anchor(std::string_view source);

  // Conditions to `co_await`.
  auto drained() const {
    return Until([this] { return cycle.drained(); });
  }
  auto played(Duration patience) const {
    return Until([this] { return cycle.producer().played(); }, now + patience);
  }
  auto config_read() {
    files.read(link::File::config);
    return Until([this] { return !files.reading(link::File::config); });
  }
  auto written(link::File file) const {
    return Until([this, file] { return !files.writing(file); });
  }
  auto chores_done() const {
    return Until([this] { return chores.all_done(); });
  }

  Instant now;
  const controller::Options options;

  link::Outbox outbox;
  link::Files files;
  link::Chores chores{outbox};

  settings::Settings settings;
  settings::LoadedStore store;
  const std::size_t planner_blocks;  // A new $398 waits for the next start.

  gcode::Interpreter interpreter;
  motion::Cycle cycle;
  safety::Guard guard;
  Frame frame;
  Knobs knobs;

  Sender sender;
  PackageCall package;
  CameraHome camera_home;
  std::optional<gcode::Offsets> offsets_before_check;  // A job that is only checked changes none.
  bool needs_reset = false;                            // The alarm is one that `$X` must not clear.
  bool motors_released = false;
  Instant next_release_reminder{};
  bool single_block = false;
  bool optional_stop = true;
  std::int64_t settings_revision = 0;
};

}  // namespace gfpulse::machine
