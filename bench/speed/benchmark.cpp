#include "bench/speed/benchmark.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "bench/speed/jobs.hpp"
#include "controller/host/posix/files.hpp"
#include "controller/host/posix/process.hpp"
#include "sink/pulse/time.hpp"

namespace gfpulse::speed {
namespace {

using Arguments = std::vector<std::string>;

struct Row {
  std::string name;
  Arguments command;
  double seconds = 0;
};

// A command that fails has not done the work, so it has no time.
double seconds_to_run(const Arguments& command) {
  const posix::Descriptor nowhere = posix::open_file("/dev/null", O_WRONLY);
  const auto start = std::chrono::steady_clock::now();
  const posix::Process process({.arguments = command, .output = nowhere.get(), .errors = nowhere.get()});
  const std::optional<posix::Ending> ending = process.ending(std::chrono::minutes(10));
  if (!ending || !ending->succeeded()) {
    throw std::runtime_error(fmt::format("this failed: {}", fmt::join(command, " ")));
  }
  return to_seconds(std::chrono::steady_clock::now() - start);
}

class Benchmark {
 public:
  explicit Benchmark(const BenchmarkOptions& options) : options_(options) {}

  void measure_job(const std::string& name, const std::string& text, const std::string& model) {
    const std::string gfpulse = options_.gfpulse;
    const std::string job = folder_ / "job.gcode";
    const std::string conf = folder_ / "machine.conf";
    const std::string dump = folder_ / "job.bin";
    const std::string large = folder_ / "large.bin";
    posix::replace_file(job, text);
    posix::replace_file(conf, fmt::format("laser_power_model = {}\n", model));
    seconds_to_run({gfpulse, "render", job, "--conf", conf, "--dump", dump});
    repeat_dump(dump, large);

    const auto lines = static_cast<double>(std::ranges::count(text, '\n'));
    const auto megabytes = static_cast<double>(std::filesystem::file_size(dump)) / 1e6;
    fmt::print("\n{}, {} model: {} lines, {:.1f} MB of pulses\n", name, model, lines, megabytes);
    for (const Row& row : timed({{"render", {gfpulse, "render", job, "--conf", conf, "--dump", "/dev/null"}},
                                 {"run", {gfpulse, "run", job, "--conf", conf}},
                                 {"check --job", {gfpulse, "check", dump, "--conf", conf, "--job", job}}})) {
      print_row(row, megabytes, fmt::format("{:6.2f} M lines/s", lines / row.seconds / 1e6));
    }

    const auto large_megabytes = static_cast<double>(std::filesystem::file_size(large)) / 1e6;
    fmt::print("the same stream, repeated to {:.0f} MB\n", large_megabytes);
    const std::vector<Row> scans = timed({{"wc -l", {"wc", "-l", large}},
                                          {"check", {gfpulse, "check", large, "--conf", conf}},
                                          {"scalar scan", {options_.gfspeed, "scan", large}}});
    for (const Row& row : scans) {
      print_row(row, large_megabytes, fmt::format("{:6.2f} x wc -l", row.seconds / scans.front().seconds));
    }
  }

  void measure_small_job() {
    const std::string job = folder_ / "small.gcode";
    posix::replace_file(job, "M3 S500\nG1 X10 F1200\nY10\nX0\nY0\nM5\n");
    const Row row = timed({{"run", {options_.gfpulse, "run", job}}}).front();
    fmt::print("\na 10 mm square\n  {:12} {:8.1f} ms\n", row.name, row.seconds * 1e3);
  }

 private:
  // The rows take turns, so that a slow spell of the machine falls on all alike. Each gets its median.
  std::vector<Row> timed(std::vector<Row> rows) const {
    std::vector<std::vector<double>> times(rows.size());
    for (int round = 0; round < options_.rounds; ++round) {
      for (std::size_t index = 0; index < rows.size(); ++index) {
        times[index].push_back(seconds_to_run(rows[index].command));
      }
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
      std::ranges::sort(times[index]);
      rows[index].seconds = times[index][times[index].size() / 2];
    }
    return rows;
  }

  void repeat_dump(const std::string& dump, const std::string& large) const {
    const std::string once = posix::read_file(dump);
    const posix::Descriptor file = posix::open_file(large, O_WRONLY | O_CREAT | O_TRUNC);
    for (std::uintmax_t written = 0; written < options_.dump_megabytes * 1'000'000; written += once.size()) {
      posix::write_all(file.get(), once, large);
    }
    posix::checked(fsync(file.get()), large);  // Or the kernel writes it back during the timing.
  }

  static void print_row(const Row& row, double megabytes, std::string_view remark) {
    fmt::print("  {:12} {:8.1f} ms {:8.0f} MB/s  {}\n", row.name, row.seconds * 1e3, megabytes / row.seconds,
               remark);
    std::fflush(stdout);
  }

  const BenchmarkOptions& options_;
  posix::ScratchFolder folder_;
};

}  // namespace

void run_benchmark(const BenchmarkOptions& options) {
  fmt::print("Wall-clock time of whole processes, the median of {} runs.\n", options.rounds);
  Benchmark benchmark(options);
  benchmark.measure_job("vector job", vector_job(options.seed), "density");
  benchmark.measure_job("raster job", raster_job(options.seed), "density");
  benchmark.measure_job("raster job", raster_job(options.seed), "analog");
  benchmark.measure_small_job();
}

}  // namespace gfpulse::speed
