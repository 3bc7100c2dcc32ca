#include "bench/cli/rendering.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "bench/cli/dump_writer.hpp"
#include "bench/cli/job_length.hpp"
#include "bench/cli/progress.hpp"
#include "bench/sim/job_run.hpp"
#include "checks/report/text.hpp"
#include "controller/gcode/interpreter.hpp"
#include "controller/protocol/system_command.hpp"

namespace gfpulse::cli {
namespace {

constexpr std::size_t most_refusals_kept = 10000;

checks::Finding finding_at(const text::Line& line, std::string message) {
  return {.message = std::move(message), .line = {{line.number, checks::excerpt(line.text)}}};
}

// This error stands for a wrong dash or a decimal comma too, and does not depend on the lines before.
std::string cause_of(gcode::Error error, std::string_view line) {
  const bool explicable = error == gcode::Error::expected_letter && !protocol::is_system_command(line);
  return explicable ? gcode::Interpreter().explain(line) : std::string(describe(error));
}

checks::Finding finding_of(const sim::Abort& abort) {
  std::string message = abort.alarm ? fmt::format("the controller raised ALARM:{}", *abort.alarm)
                                    : "the controller stopped going forward";
  if (!abort.warning.empty()) {
    message += fmt::format(" ({})", abort.warning);
  }
  return finding_at(abort.line, std::move(message));
}

}  // namespace

Rendering render_job(const JobFiles& files, const Machine& machine, std::string_view text,
                     const std::function<void(pulse::Bytes)>& on_bytes) {
  refuse_endless_job(text, files.job, machine.setup);
  DumpWriter dump(files.dump);
  Progress progress("running");
  Rendering rendering;
  const TickRate tick_rate = machine.setup.mechanics.tick_rate;
  std::int64_t bytes_seen = 0;

  sim::Job job{.text = text, .config = machine.configuration, .start_mm = machine.setup.start_mm};
  job.on_bytes = [&, most_bytes = 2 * tick_rate.ticks_in(longest_job)](pulse::Bytes bytes) {
    bytes_seen += std::ssize(bytes);
    // A job can be slow in ways that its moves do not show, such as by a setting that it writes.
    if (bytes_seen > most_bytes) {
      throw std::runtime_error(fmt::format("{}: a job may last {} hours", files.job, longest_job.count()));
    }
    dump.write(bytes);
    on_bytes(bytes);
  };
  job.on_refused = [&](const text::Line& line, gcode::Error error) {
    ++rendering.refused.count;
    if (rendering.refused.kept.size() < most_refusals_kept) {
      rendering.refused.kept.push_back(
          finding_at(line, fmt::format("error:{}: {}", number(error), cause_of(error, line.text))));
    }
  };
  job.on_progress = [&](double fraction) {
    if (progress.due()) {
      progress.show(fraction, checks::spoken_duration(to_seconds(tick_rate.time_of(bytes_seen))));
    }
  };

  const sim::JobOutcome outcome = sim::run_job(job);
  dump.close();
  rendering.seconds = to_seconds(outcome.duration);
  if (outcome.abort) {
    rendering.cut_short = finding_of(*outcome.abort);
  }
  return rendering;
}

}  // namespace gfpulse::cli
