#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "bench/sim/simulator.hpp"
#include "controller/gcode/error.hpp"
#include "controller/text/lines.hpp"

namespace gfpulse::sim {

struct Job {
  std::string_view text;
  std::string_view config;  // In forgefirm.conf syntax.
  Point start_mm{};         // Where the head stands. The move that takes it there is not part of the job.
  SinkKind sink = SinkKind::model;
  Duration stride = Launch{}.stride;

  // Each may be left empty. An exception from one ends the run and passes to the caller.
  std::function<void(pulse::Bytes)> on_bytes;
  std::function<void(const text::Line&, gcode::Error)> on_refused;  // In the order of the lines.
  std::function<void(double)> on_progress;  // The share of the text sent, after each step of the simulator.
};

// Why a job did not reach its end.
struct Abort {
  std::optional<int> alarm;  // The N of ALARM:N. Nothing if the controller just stopped going forward.
  text::Line line;           // The oldest line without an answer, or else the last one answered.
  std::string warning;       // The controller's last warning, if it gave any.
};

struct JobOutcome {
  Duration duration{};  // From the first line sent until the last byte has played.
  std::int64_t lines = 0;
  std::int64_t refused = 0;
  std::optional<Abort> abort;
};

// Runs a job on a new machine without soft limits, as a patient operator would: realtime characters in its
// text do not act, M0 is resumed, and after a refused line the job goes on with the next.
JobOutcome run_job(const Job& job);

}  // namespace gfpulse::sim
