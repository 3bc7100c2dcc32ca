#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <future>

#include "bench/speed/groups.hpp"
#include "bench/workbench.hpp"

// Each measurement of the benchmark, at a tiny size. No figure that depends on the host's speed is judged.
namespace gfpulse::tests {
namespace {

using Measure = decltype(&speed::measure_jobs);

struct Measured {
  std::vector<speed::Row> rows;
  std::string appendix;

  const speed::Row& operator[](std::string_view work) const {
    const auto row = std::ranges::find(rows, work, &speed::Row::work);
    BOOST_REQUIRE_MESSAGE(row != rows.end(), "no row for " << work);
    return *row;
  }
};

std::filesystem::path gfspeed() { return built_program("gfpulse").replace_filename("gfspeed"); }

speed::Input still_ticks(std::uint32_t /*seed*/, int size) {
  return {.job = "G0 X1\n", .dump = '\xff' + std::string(static_cast<std::size_t>(size), '\0')};
}

speed::BenchmarkOptions tiny_options() {
  return {.gfpulse = built_program("gfpulse"),
          .gfcontroller = built_program("gfcontroller"),
          .gfspeed = gfspeed(),
          .peer_renderer = "cat",
          .sizes = {.rounds = 1,
                    .dump_megabytes = 1,
                    .vector_rings = 1,
                    .raster_rows = 3,
                    .drills = "fire.only-in-cuts-m3",
                    .scenarios = 2,
                    .wide_inputs = {{"Still", still_ticks}},
                    .sample = std::chrono::milliseconds(30),
                    .latency_runs = 1,
                    .stalls_ms = {5}}};
}

Measured measured_by(const std::vector<Measure>& groups, const speed::BenchmarkOptions& options) {
  Measured measured;
  for (const Measure measure : groups) {
    measure(options, {[&](const speed::Row& row) { measured.rows.push_back(row); },
                      [&](std::string_view text) { measured.appendix += text; }});
  }
  return measured;
}

// The groups on the wall clock mostly wait, so they run beside the others.
Measured measure_everything() {
  const speed::BenchmarkOptions options = tiny_options();
  std::vector<std::future<Measured>> live;
  for (const std::vector<Measure>& groups :
       std::vector<std::vector<Measure>>{{speed::measure_load, speed::measure_answers},
                                         {speed::measure_drills, speed::measure_stall},
                                         {speed::measure_motion}}) {
    live.push_back(std::async(std::launch::async, measured_by, groups, options));
  }
  Measured all = measured_by(
      {speed::measure_checking, speed::measure_jobs, speed::measure_exploring, speed::measure_wide}, options);
  for (std::future<Measured>& part : live) {
    std::ranges::copy(part.get().rows, std::back_inserter(all.rows));
  }
  return all;
}

// Some names go on with what was found.
std::string fixed_part_of_name(const speed::Row& row) {
  return row.work.starts_with("`explore`") ? "`explore`" : row.work.substr(0, row.work.find(':'));
}

BOOST_AUTO_TEST_CASE(each_row_of_the_manual_is_measured) {
  const Measured measured = measure_everything();
  const std::string manual = posix::read_file(MANUAL "/performance.md");
  BOOST_TEST(measured.rows.size() == 31U);
  for (const speed::Row& row : measured.rows) {
    BOOST_TEST_CONTEXT(row.work) {
      BOOST_TEST(holds(manual, "\n| " + fixed_part_of_name(row)));
      BOOST_TEST(std::isfinite(row.ours));
      BOOST_TEST(row.peer.value_or(1) > 0);
      if (row.unit.starts_with("ms/") || row.unit.ends_with("/s") || row.unit == "MB" || row.unit == "%") {
        BOOST_TEST(row.ours > 0);
      }
    }
  }
  BOOST_TEST(measured["`run`, raster"].peer_name == "cat");

  // These are read from the stream.
  BOOST_TEST(measured["Error against the ideal trapezoid"].ours > 0.5);
  BOOST_TEST(measured["Error against the ideal trapezoid"].met());
  BOOST_TEST(measured["Step jitter, minor axis, peak to peak"].ours == 1);
  BOOST_TEST(measured["Speed held in a 0.05 mm raster"].ours < 200.5);
  BOOST_TEST(measured["Stall that changes nothing"].ours == 5);

  // A dump that no job made has nothing to render, but it can be shown.
  BOOST_TEST(
      measured.appendix.starts_with("\n| CPU time in ms | Square | Still |\n|---|--:|--:|\n| `render` | "));
  BOOST_TEST(holds(measured.appendix, " |  |\n| `check` | "));
  BOOST_TEST(!measured.appendix.ends_with(" |  |\n"));
}

BOOST_FIXTURE_TEST_CASE(a_command_that_fails_has_no_figure, Workbench) {
  const Ran ran = execute({gfspeed(), "--only", "jobs", "--gfpulse", "false"});
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(ran.output == speed::row_heading);
  BOOST_TEST(holds(ran.errors, "false render"));
}

BOOST_FIXTURE_TEST_CASE(the_unusual_inputs_have_the_size_asked_for, Workbench) {
  for (const speed::InputKind& kind : speed::unusual_inputs()) {
    const speed::Input input = kind.make(1, 1);
    write("job", input.job);
    write("conf", input.conf);
    write("dump", input.dump);
    const Ran ran = input.dump.empty() ? gfpulse({"render", "job", "--conf", "conf", "--dump", "dump"})
                                       : gfpulse({"check", "dump"});
    BOOST_TEST(ran.status == (input.dump.empty() ? 0 : 1), kind.name);
    BOOST_TEST((read("dump").size() + 500'000) / 1'000'000 == 1U, kind.name << ": " << read("dump").size());
  }
}

}  // namespace
}  // namespace gfpulse::tests
