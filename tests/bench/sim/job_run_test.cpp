#include "bench/sim/job_run.hpp"

#include <boost/test/unit_test.hpp>
#include <vector>

#include "sink/pulse/tally.hpp"

namespace gfpulse::tests {
namespace {

using namespace std::chrono_literals;

struct Ran {
  sim::JobOutcome outcome;
  std::vector<pulse::Byte> stream;
  std::vector<std::int64_t> refused;

  double end_x_mm() const { return config::Mechanics{}.to_mm(pulse::tally(stream).net_steps)[x_axis]; }
};

Ran ran(std::string_view text, Duration stride = 100ms, sim::SinkKind sink = sim::SinkKind::model) {
  Ran result;
  result.outcome = sim::run_job(
      {.text = text,
       .sink = sink,
       .stride = stride,
       .on_bytes =
           [&](pulse::Bytes bytes) { result.stream.insert(result.stream.end(), bytes.begin(), bytes.end()); },
       .on_refused = [&](const text::Line& line, gcode::Error) { result.refused.push_back(line.number); }});
  return result;
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) {
    all += text;
  }
  return all;
}

BOOST_AUTO_TEST_CASE(the_bytes_do_not_depend_on_the_stride) {
  const std::string job = "G0 X3\nM4 S600\nG91 G1 F6000\n" + repeated("X0.1 S200\nX0.1 Y0.05 S800\n", 700) +
                          "G2 X6 I3\nM5\nG4 P0.1\nG0 X-9\nM2\n";
  const Ran coarse = ran(job);
  BOOST_TEST(pulse::tally(coarse.stream).fire_ticks > 0);
  BOOST_TEST((coarse.stream == ran(job, 7ms).stream));
}

BOOST_AUTO_TEST_CASE(both_sinks_get_the_same_steps) {
  const std::string_view job = "G0 X3\nM3 S600\nG1 X9 Y3 F1200\n";
  const pulse::Tally on_model = pulse::tally(ran(job).stream);
  const pulse::Tally on_null = pulse::tally(ran(job, 100ms, sim::SinkKind::null).stream);
  BOOST_TEST(on_model.total_steps == on_null.total_steps);
  BOOST_TEST(on_model.fire_ticks == on_null.fire_ticks);
}

BOOST_AUTO_TEST_CASE(each_line_after_a_refused_one_runs_exactly_once) {
  const Ran result =
      ran("G91 G1 F6000\nX3\nM106\n\nX3\n$G\n  \n" + repeated("X0.15\n", 300) + "G64\nM106\nX3");
  BOOST_TEST(result.refused == (std::vector<std::int64_t>{3, 308, 309}));
  BOOST_TEST(result.outcome.refused == 3);
  BOOST_TEST(result.outcome.lines == 310);
  BOOST_TEST(result.end_x_mm() == 54, boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(a_line_longer_than_the_input_is_refused_and_nothing_overruns) {
  const Ran result = ran("G0 X3\nG0 X6 (" + std::string(5000, 'a') + ")\nG91 X3\n");
  BOOST_TEST(result.refused == std::vector<std::int64_t>{2});
  BOOST_TEST(!result.outcome.abort);
  BOOST_TEST(result.end_x_mm() == 6, boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(only_comments_and_blanks_may_be_other_than_ascii) {
  const Ran result = ran("G0 X3\nX\xE2\x88\x92.5\n\xE2\x80\x94\n\xC2\xA0\n(" + std::string(5000, '\xE9') +
                         ") G91\xC2\xA0X3\n");
  BOOST_TEST(result.refused == (std::vector<std::int64_t>{2, 3}));
  BOOST_TEST(result.end_x_mm() == 6, boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(realtime_characters_in_a_job_do_not_act) {
  BOOST_TEST(
      (ran("G1 X6 F600 (careful! \x18 \xC3\x91?)\nX9 ;~\x19\n").stream == ran("G1 X6 F600\nX9\n").stream));
}

BOOST_AUTO_TEST_CASE(a_pause_is_resumed_and_a_dwell_takes_its_time) {
  const Ran result = ran("G0 X3\nM0\nG4 P60\nG0 X6\nM0\n");
  BOOST_TEST(!result.outcome.abort);
  BOOST_TEST(result.end_x_mm() == 6, boost::test_tools::tolerance(1e-9));
  BOOST_TEST(to_seconds(result.outcome.duration) == 61, boost::test_tools::tolerance(0.015));
}

BOOST_AUTO_TEST_CASE(an_alarm_ends_the_job) {
  const Ran result = ran("G0 X3\nG4 P1\n$MD\nG0 X6\n");
  BOOST_TEST_REQUIRE(result.outcome.abort.has_value());
  BOOST_TEST(result.outcome.abort->alarm.value_or(0) == 11);
  BOOST_TEST(result.outcome.abort->line.number == 3);
}

BOOST_AUTO_TEST_CASE(an_empty_job_takes_no_time) {
  const Ran result = ran("");
  BOOST_TEST(result.stream.empty());
  BOOST_TEST(result.outcome.duration.count() == 0);
}

}  // namespace
}  // namespace gfpulse::tests
