#include <boost/test/unit_test.hpp>

#include "bench/json_report.hpp"
#include "corpus_jobs.hpp"

namespace gfpulse::tests {
namespace {

using nlohmann::json;

struct Corpus : Workbench {
  JsonReport check_dump(const std::string& name, bool with_job) const {
    const auto file = [&](const char* suffix) { return corpus_path("dumps/" + name + suffix).string(); };
    std::vector<std::string> arguments{"check", file(".bin.gz"), "--conf", file(".conf")};
    if (with_job) {
      arguments.insert(arguments.end(), {"--job", file(".gcode")});
    }
    return {*this, arguments};
  }

  JsonReport check_factory_file(const std::string& name) const {
    return {*this, {"check", corpus_path("factory/" + name)}};
  }
};

void expect_figures(const JsonReport& report, const char* expected) {
  const json figures = json::parse(expected);
  for (const auto& [name, value] : figures.items()) {
    BOOST_TEST(report.figures().at(name).dump() == value.dump(), name << " is " << report.figures().at(name));
  }
}

BOOST_FIXTURE_TEST_CASE(good_dumps_pass_alone_and_against_their_jobs, Corpus) {
  const std::vector<std::pair<std::string, std::array<int, 5>>> dumps{
      {"m3-vector-analog", {138666, 6, 113284, 155, 94}},
      {"m4-arcs-analog", {128140, 23, 89628, 96, 48}},
      {"raster-gray-analog", {124249, 306, 48662, 10, 5}},
      {"raster-gray-density", {124249, 2, 27006, 10, 5}},
      {"hold-resume-m4-density", {79840, 3, 40931, 15, 94}}};
  constexpr std::array names{"ticks", "power_bytes", "fire_ticks", "longest_lit_stepless_run_ticks",
                             "farthest_fire_from_step_ticks"};
  for (const auto& [name, figures] : dumps) {
    BOOST_TEST_CONTEXT(name) {
      BOOST_TEST(check_dump(name, true).faults() == "");
      const JsonReport alone = check_dump(name, false);
      BOOST_TEST(alone.status() == 0);
      for (std::size_t index = 0; index < names.size(); ++index) {
        BOOST_TEST(alone.figures().at(names[index]).get<int>() == figures[index]);
      }
    }
  }
}

BOOST_FIXTURE_TEST_CASE(fault_dumps_fail_at_the_right_place, Corpus) {
  const auto first = [](const JsonReport& report, const char* rule, const char* field) {
    BOOST_TEST(report.status() == 1);
    return report.findings(rule).at(0).at(field);
  };
  const JsonReport rapid = check_dump("fault-m5-rapid-lit-density", true);
  BOOST_TEST(first(rapid, "job.fire-only-in-cuts", "text").get<std::string>().starts_with("G0"));
  BOOST_TEST(std::abs(first(rapid, "job.fire-only-in-cuts", "tick").get<int>() - 19067) < 300);

  const JsonReport resume = check_dump("fault-hold-resume-m3-analog", true);
  BOOST_TEST(first(resume, "stream.no-fire-at-zero-duty", "offset").get<int>() == 53361);
  BOOST_TEST(first(resume, "stream.no-fire-at-zero-duty", "text").get<std::string>().starts_with("G1"));

  const JsonReport stall = check_dump("fault-stall-burst-density", true);
  BOOST_TEST(first(stall, "stream.no-step-burst", "tick").get<int>() == 31599);
  BOOST_TEST(first(stall, "stream.no-step-burst", "text").get<std::string>().starts_with("G1"));
  BOOST_TEST(first(stall, "stream.no-lit-rest", "text").get<std::string>().starts_with("G1"));
}

BOOST_FIXTURE_TEST_CASE(the_factory_travel_passes, Corpus) {
  const JsonReport report = check_factory_file("a-travel.puls");
  BOOST_TEST(report.status() == 0);
  expect_figures(report, R"({
      "file_bytes": 20454, "header_bytes": 560, "header_tags": 69, "tick_rate_hz": 10000, "microsteps": 8,
      "pulse_bytes": 19894, "ticks": 19894, "power_bytes": 0, "fire_ticks": 0,
      "net_steps": [11104, 6349, 0], "peak_steps": [11104, 6349, 0], "total_steps": [11104, 6349, 0],
      "steps_after_step": [4223, 0, 0], "first_byte": 9, "ends_fire_clear": true,
      "longest_lit_stepless_run_ticks": 0, "farthest_fire_from_step_ticks": null})");
}

BOOST_FIXTURE_TEST_CASE(the_factory_lens_hunt_passes, Corpus) {
  const JsonReport report = check_factory_file("b-lens-hunt.puls");
  BOOST_TEST(report.status() == 0);
  expect_figures(report, R"({
      "file_bytes": 16434, "pulse_bytes": 15874, "ticks": 15874, "first_byte": 32,
      "net_steps": [0, 0, -8], "peak_steps": [0, 0, -8], "total_steps": [0, 0, 8]})");
}

BOOST_FIXTURE_TEST_CASE(the_factory_print_fails_only_for_ending_lit, Corpus) {
  const JsonReport report = check_factory_file("c-print.puls.gz");
  BOOST_TEST(report.faults() == "stream.ends-dark");
  expect_figures(report, R"({
      "file_bytes": 3539594, "header_bytes": 480, "header_tags": 59, "pulse_bytes": 3539114, "ticks": 3539111,
      "power_bytes": 3, "fire_ticks": 664167, "net_steps": [12216, 6319, 10], "peak_steps": [14527, 7350, 10],
      "least_steps": [0, 0, 0], "total_steps": [1673746, 15191, 10], "steps_after_step": [945840, 870, 0],
      "first_byte": 96, "first_byte_is_power": false, "adjacent_power_pairs": 0, "fire_before_power": false,
      "first_power_offset": 35354, "first_fire_offset": 35355, "last_step_byte": 24, "ends_fire_clear": false,
      "longest_lit_stepless_run_ticks": 484, "farthest_fire_from_step_ticks": 242})");
}

BOOST_FIXTURE_TEST_CASE(real_jobs_fail_only_for_the_lines_that_the_reference_refuses, Corpus) {
  const std::vector<CorpusJob> jobs = corpus_jobs();
  for (const CorpusJob& job : jobs) {
    BOOST_TEST_CONTEXT(job.path) {
      const JsonReport report(*this, {"run", job.path});
      std::vector<std::int64_t> refused;
      for (const auto& [line, error] : job.refusals) {
        refused.push_back(line);
      }
      BOOST_TEST(report.refused_lines() == refused, boost::test_tools::per_element());
      BOOST_TEST(report.faults() == (refused.empty() ? "" : "job.lines-accepted"));
    }
  }
  BOOST_TEST(jobs.size() >= 19U);
}

}  // namespace
}  // namespace gfpulse::tests
