#include "bench/cli/judging.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "bench/cli/outputs.hpp"
#include "checks/report/text.hpp"

namespace gfpulse::cli {
namespace {

std::string span_text(const checks::Bounds& bounds) {
  const auto& [low, high] = bounds;
  return fmt::format("{:.1f} x {:.1f} mm, from X{:.2f} Y{:.2f} to X{:.2f} Y{:.2f}",
                     high[x_axis] - low[x_axis], high[y_axis] - low[y_axis], low[x_axis], low[y_axis],
                     high[x_axis], high[y_axis]);
}

void add_job_figures(const checks::JobFigures& job, checks::Suite& suite) {
  const std::optional<checks::Bounds>& burn = job.burn_bounds_mm;
  suite.notes.push_back(note("burn bounds", burn ? span_text(*burn) : "nothing fires"));
  suite.notes.push_back(note(
      "cut length", fmt::format("{:.1f} mm, and {:.1f} mm dark", job.cut_length_mm, job.travel_length_mm)));

  using Value = decltype(checks::Figure::value);
  suite.figures.insert(suite.figures.end(), {{"job_lines", job.lines},
                                             {"refused_lines", job.refused.count},
                                             {"burn_low_mm", burn ? Value(burn->low) : Value()},
                                             {"burn_high_mm", burn ? Value(burn->high) : Value()},
                                             {"cut_length_mm", job.cut_length_mm},
                                             {"travel_length_mm", job.travel_length_mm}});
}

void add_stream_figures(const checks::StreamFigures& stream, const checks::Setup& setup,
                        checks::Suite& suite) {
  const config::Mechanics& machine = setup.mechanics;
  const auto time = [&](Ticks ticks) {
    return checks::spoken_duration(to_seconds(machine.tick_rate.time_of(ticks)));
  };
  suite.notes.push_back(note(
      "stream",
      fmt::format("{}, {} at {} Hz and {} microsteps, FIRE for {}", checks::counted(stream.bytes, "byte"),
                  time(stream.ticks), machine.tick_rate.hertz, machine.microsteps, time(stream.fire_ticks))));
  suite.figures = stream.listed(machine.tick_rate);
  suite.figures.push_back({"microsteps", std::int64_t{machine.microsteps}});
}

// The file's name without its folder, which a CI dashboard would take for part of a test's name.
std::string suite_id(const std::string& path) {
  return path == "-" ? "stdin" : std::filesystem::path(path).filename().string();
}

}  // namespace

int publish_judged(const JudgedFiles& files, const JudgeOptions& options,
                   const std::function<checks::Suite(Pictures&)>& judge) {
  require_apart({files.subject, files.other_input, options.machine.conf},
                {files.other_output, options.reports.json, options.reports.junit, options.pictures.html,
                 options.pictures.png});
  Pictures pictures(options.pictures);
  return publish_suite(
      suite_id(files.subject), options.reports, [&] { return judge(pictures); },
      [&](const checks::Suite& suite) { pictures.write(suite); });
}

checks::Suite suite_of(checks::Judgement judgement, const checks::Setup& setup) {
  checks::Suite suite{.cases = std::move(judgement.cases), .warnings = std::move(judgement.warnings)};
  add_stream_figures(judgement.figures, setup, suite);
  if (judgement.job) {
    add_job_figures(*judgement.job, suite);
  }
  return suite;
}

}  // namespace gfpulse::cli
