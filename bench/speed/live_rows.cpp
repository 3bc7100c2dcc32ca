#include <fmt/core.h>

#include <algorithm>

#include "bench/speed/cost.hpp"
#include "bench/speed/groups.hpp"
#include "bench/speed/jobs.hpp"
#include "bench/speed/live_controller.hpp"
#include "bench/speed/steps.hpp"

namespace gfpulse::speed {
namespace {

using std::chrono::milliseconds;

// One for each row.
using Figures = std::vector<double>;
using Measure = std::function<Figures(const std::string& program)>;

constexpr double test_feed_mm_s = 100;  // F6000

void compare(const BenchmarkOptions& options, const Report& report, std::vector<Row> rows,
             const Measure& measure) {
  const Figures ours = measure(options.gfcontroller);
  const Figures theirs = options.peer_controller.empty() ? Figures{} : measure(options.peer_controller);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    rows[index].ours = ours.at(index);
    rows[index].peer = theirs.empty() ? std::nullopt : std::optional(theirs.at(index));
    rows[index].peer_name = options.peer_controller.filename();
    report.row(rows[index]);
  }
}

double milliseconds_in(Duration duration) { return to_seconds(duration) * 1e3; }

double median_of(int runs, const std::function<double()>& measure) {
  std::vector<double> values(static_cast<std::size_t>(runs));
  std::ranges::generate(values, measure);
  return median(values);
}

struct Load {
  double cpu_percent;
  double switches_per_s;
  double peak_mb;
};

Load load_over(LiveController& controller, Duration duration) {
  const Usage before = controller.usage();
  controller.sleep(duration);
  const Usage after = controller.usage();
  const double seconds = to_seconds(after.at - before.at);
  return {100 * to_seconds(after.cpu - before.cpu) / seconds,
          (after.context_switches - before.context_switches) / seconds, after.peak_mb};
}

Load idle_load(const std::string& program, Duration sample) {
  LiveController controller(program, Dump::none);
  return load_over(controller, 2 * sample);
}

// A controller that starves uses little, so a sample counts only if it ends as it began: in a run.
Load cutting_load(const std::string& program, const std::string& job, Duration sample) {
  constexpr int samples_wanted = 5;
  LiveController controller(program, Dump::none);
  controller.queue(job);
  controller.await_state("Run");
  controller.sleep(sample);
  Load sum{};
  int samples = 0;
  for (int attempt = 0; attempt < 2 * samples_wanted && samples < samples_wanted; ++attempt) {
    controller.await_state("Run");
    const Load load = load_over(controller, sample);
    if (controller.status().is("Run")) {
      sum = {sum.cpu_percent + load.cpu_percent, sum.switches_per_s + load.switches_per_s, load.peak_mb};
      ++samples;
    }
  }
  if (samples == 0) {
    throw std::runtime_error(program + " never cut for a whole sample");
  }
  return {sum.cpu_percent / samples, sum.switches_per_s / samples, sum.peak_mb};
}

// The first tenth of the job goes out again and again, for the length of a sample.
double checked_lines_per_s(const std::string& program, const std::string& job, Duration sample) {
  LiveController controller(program, Dump::none);
  controller.queue("$C\n");
  controller.await_answers();
  const std::string part = job.substr(0, job.find('\n', job.size() / 10) + 1);
  const Instant start = controller.now();
  double lines = 0;
  while (controller.now() - start < sample) {
    controller.queue(part);
    controller.await_answers();
    lines += static_cast<double>(std::ranges::count(part, '\n'));
  }
  return lines / to_seconds(controller.now() - start);
}

double first_step_ms(const std::string& program, const std::string& job) {
  LiveController controller(program, Dump::kept);
  controller.queue(job);
  const Instant start = controller.now();
  controller.await([&] { return std::ranges::any_of(controller.stream(), pulse::steps); });
  return milliseconds_in(controller.now() - start);
}

// The device plays from the first write on, and the depth of its queue later than a tick is due.
double hold_latency_ms(const std::string& program) {
  constexpr milliseconds while_cruising{405};
  LiveController controller(program, Dump::kept);
  controller.queue("G1 X200 F6000\n");
  controller.await([&] { return !controller.stream().empty(); });
  const Instant start = controller.now();
  controller.sleep(while_cruising);
  const Duration held_after = controller.now() - start;
  controller.send_now("!");
  controller.await_end_of_stream();
  const Duration brakes_after = braking_start(step_ticks(controller.stream(), x_axis), test_feed_mm_s);
  return milliseconds_in(brakes_after - held_after - sim::Launch{}.depth);
}

// The ticks of the steps, from the first, if the whole process stands still for a while in mid-move.
std::vector<Ticks> steps_with_stall(const std::string& program, Duration stall) {
  LiveController controller(program, Dump::kept);
  controller.queue("G1 X40 F6000\n");
  controller.await([&] { return !controller.stream().empty(); });
  controller.sleep(milliseconds(100));
  if (stall > Duration{}) {
    controller.freeze(stall);
    const Instant thaw = controller.now() + stall;
    controller.await([&] { return controller.now() > thaw; });
  }
  controller.await_end_of_stream();
  std::vector<Ticks> steps = step_ticks(controller.stream(), x_axis);
  const Ticks first = steps.at(0);
  std::ranges::transform(steps, steps.begin(), [&](Ticks tick) { return tick - first; });
  return steps;
}

double harmless_stall_ms(const std::string& program, const std::vector<int>& stalls_ms) {
  const std::vector<Ticks> undisturbed = steps_with_stall(program, {});
  int harmless = 0;
  for (const int stall : stalls_ms) {
    if (steps_with_stall(program, milliseconds(stall)) != undisturbed) {
      break;
    }
    harmless = stall;
  }
  return harmless;
}

std::vector<Ticks> steps_of_job(const std::string& program, const std::string& job, Axis axis) {
  LiveController controller(program, Dump::kept);
  controller.queue(job);
  controller.await_end_of_stream();
  return step_ticks(controller.stream(), axis);
}

// From X40 to X80, in a row from X10 to X110. Of a controller that starves, the later half of what it
// manages.
double row_speed_mm_s(const std::string& program, const BenchmarkOptions& options, int pixels) {
  constexpr std::chrono::seconds patience{12};
  constexpr double last_mm = 80;
  LiveController controller(program, Dump::kept);
  controller.queue(raster_job(options.seed, 1, pixels));
  std::vector<Ticks> steps;
  for (const Instant end = controller.now() + patience;
       controller.now() < end && length_mm(steps) < last_mm;) {
    controller.sleep(options.sizes.sample);
    steps = step_ticks(controller.stream(), x_axis);
  }
  const double end_mm = std::min(length_mm(steps), last_mm);
  return mean_speed_mm_s(between_mm(steps, end_mm / 2, end_mm));
}

// A busy host can starve a controller of short look-ahead, so one that falls short gets two more tries.
double raster_speed_mm_s(const std::string& program, const BenchmarkOptions& options, int pixels) {
  constexpr double nearly_the_feed_mm_s = 199;
  double best = 0;
  for (int attempt = 0; attempt < 3 && best < nearly_the_feed_mm_s; ++attempt) {
    best = std::max(best, row_speed_mm_s(program, options, pixels));
  }
  return best;
}

}  // namespace

void measure_load(const BenchmarkOptions& options, const Report& report) {
  compare(options, report,
          {{"Live CPU, vector", "%", at_most(1.09, 10)},
           {"Live CPU, raster", "%", at_most(2.6, 4)},
           {"Context switches, vector", "a second", at_most(400)},
           {"Context switches, raster", "a second", at_most(400)},
           {"Context switches, idle", "a second", at_most(40)},
           {"Live memory", "MB", at_most(14)}},
          [&](const std::string& program) -> Figures {
            const Duration sample = options.sizes.sample;
            const Load vector = cutting_load(program, options.vector_job(), sample);
            const Load raster = cutting_load(program, options.raster_job(), sample);
            return {vector.cpu_percent,
                    raster.cpu_percent,
                    vector.switches_per_s,
                    raster.switches_per_s,
                    idle_load(program, sample).switches_per_s,
                    std::max(vector.peak_mb, raster.peak_mb)};
          });
}

void measure_answers(const BenchmarkOptions& options, const Report& report) {
  const std::string job = options.vector_job();
  compare(options, report,
          {{"`$C` over TCP", "lines/s", at_least(349'000, 100)},
           {"First line sent to first step written", "ms", at_most(100)},
           {"`!` to braking, beyond the queue's depth", "ms", at_most(15)}},
          [&](const std::string& program) -> Figures {
            return {checked_lines_per_s(program, job, options.sizes.sample),
                    median_of(options.sizes.latency_runs, [&] { return first_step_ms(program, job); }),
                    median_of(options.sizes.latency_runs, [&] { return hold_latency_ms(program); })};
          });
}

void measure_stall(const BenchmarkOptions& options, const Report& report) {
  compare(options, report, {{"Stall that changes nothing", "ms", at_least(150)}},
          [&](const std::string& program) -> Figures {
            return {harmless_stall_ms(program, options.sizes.stalls_ms)};
          });
}

void measure_motion(const BenchmarkOptions& options, const Report& report) {
  compare(options, report,
          {{"Speed held in a 0.1 mm raster", "mm/s", at_least(200)},
           {"Speed held in a 0.05 mm raster", "mm/s", at_least(200)},
           {"Error against the ideal trapezoid", "steps", at_most(1)},
           {"Step jitter, minor axis, peak to peak", "ticks", at_most(1)}},
          [&](const std::string& program) -> Figures {
            const std::vector<Ticks> major = steps_of_job(program, "G1 X100 F6000\n", x_axis);
            const std::vector<Ticks> minor = steps_of_job(program, "G1 X100 Y37 F6000\n", y_axis);
            return {raster_speed_mm_s(program, options, 1000), raster_speed_mm_s(program, options, 2000),
                    trapezoid_error(major, test_feed_mm_s),
                    static_cast<double>(jitter(between_mm(minor, 7, 30)))};
          });
}

}  // namespace gfpulse::speed
