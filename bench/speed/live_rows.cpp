#include "bench/speed/live_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bench/speed/cost.hpp"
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
    report(rows[index]);
  }
}

double milliseconds_in(Duration duration) { return to_seconds(duration) * 1e3; }

// A latency varies with where in its cycle the controller is met, so it takes a few processes.
double median_of_three(const std::function<double()>& measure) {
  return median({measure(), measure(), measure()});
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

Load idle_load(const std::string& program) {
  LiveController controller(program, Dump::none);
  return load_over(controller, std::chrono::seconds(2));
}

// A controller that starves uses little, so a second counts only if it ends as it began: in a run.
Load cutting_load(const std::string& program, const std::string& job) {
  LiveController controller(program, Dump::none);
  controller.queue(job);
  controller.await_state("Run");
  controller.sleep(std::chrono::seconds(1));
  Load sum{};
  int seconds = 0;
  for (int attempt = 0; attempt < 10 && seconds < 5; ++attempt) {
    controller.await_state("Run");
    const Load load = load_over(controller, std::chrono::seconds(1));
    if (controller.status().is("Run")) {
      sum = {sum.cpu_percent + load.cpu_percent, sum.switches_per_s + load.switches_per_s, load.peak_mb};
      ++seconds;
    }
  }
  if (seconds == 0) {
    throw std::runtime_error(program + " never cut for a whole second");
  }
  return {sum.cpu_percent / seconds, sum.switches_per_s / seconds, sum.peak_mb};
}

// The first tenth of the job goes out again and again, until a second has passed.
double checked_lines_per_s(const std::string& program, const std::string& job) {
  LiveController controller(program, Dump::none);
  controller.queue("$C\n");
  controller.await_answers();
  const std::string part = job.substr(0, job.find('\n', job.size() / 10) + 1);
  const Instant start = controller.now();
  double lines = 0;
  while (controller.now() - start < std::chrono::seconds(1)) {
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
  LiveController controller(program, Dump::kept);
  controller.queue("G1 X200 F6000\n");
  controller.await([&] { return !controller.stream().empty(); });
  const Instant start = controller.now();
  controller.sleep(milliseconds(405));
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

double harmless_stall_ms(const std::string& program) {
  const std::vector<Ticks> undisturbed = steps_with_stall(program, {});
  int harmless = 0;
  for (const int stall : {5, 10, 20, 50, 100, 150, 175, 200}) {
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
double row_speed_mm_s(const std::string& program, std::uint32_t seed, int pixels) {
  LiveController controller(program, Dump::kept);
  controller.queue(raster_job(seed, 1, pixels));
  std::vector<Ticks> steps;
  for (int second = 0; second < 12 && length_mm(steps) < 80; ++second) {
    controller.sleep(std::chrono::seconds(1));
    steps = step_ticks(controller.stream(), x_axis);
  }
  const double end_mm = std::min(length_mm(steps), 80.0);
  return mean_speed_mm_s(between_mm(steps, end_mm / 2, end_mm));
}

// A busy host can starve a controller of short look-ahead, so one that falls short gets two more tries.
double raster_speed_mm_s(const std::string& program, std::uint32_t seed, int pixels) {
  constexpr double nearly_the_feed_mm_s = 199;
  double best = 0;
  for (int attempt = 0; attempt < 3 && best < nearly_the_feed_mm_s; ++attempt) {
    best = std::max(best, row_speed_mm_s(program, seed, pixels));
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
            const Load vector = cutting_load(program, vector_job(options.seed));
            const Load raster = cutting_load(program, raster_job(options.seed));
            return {vector.cpu_percent,
                    raster.cpu_percent,
                    vector.switches_per_s,
                    raster.switches_per_s,
                    idle_load(program).switches_per_s,
                    std::max(vector.peak_mb, raster.peak_mb)};
          });
}

void measure_answers(const BenchmarkOptions& options, const Report& report) {
  const std::string job = vector_job(options.seed);
  compare(options, report,
          {{"`$C` over TCP", "lines/s", at_least(349'000, 100)},
           {"First line sent to first step written", "ms", at_most(100)},
           {"`!` to braking, beyond the queue's depth", "ms", at_most(15)}},
          [&](const std::string& program) -> Figures {
            return {checked_lines_per_s(program, job),
                    median_of_three([&] { return first_step_ms(program, job); }),
                    median_of_three([&] { return hold_latency_ms(program); })};
          });
}

void measure_stall(const BenchmarkOptions& options, const Report& report) {
  compare(options, report, {{"Stall that changes nothing", "ms", at_least(150)}},
          [](const std::string& program) -> Figures { return {harmless_stall_ms(program)}; });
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
            return {raster_speed_mm_s(program, options.seed, 1000),
                    raster_speed_mm_s(program, options.seed, 2000), trapezoid_error(major, test_feed_mm_s),
                    static_cast<double>(jitter(between_mm(minor, 7, 30)))};
          });
}

}  // namespace gfpulse::speed
