#include <boost/test/unit_test.hpp>

#include "checks/judge.hpp"
#include "checks/report/verdict.hpp"

namespace gfpulse::tests {
namespace {

using checks::judge_stream;
using Stream = std::vector<pulse::Byte>;

constexpr pulse::Byte lit = pulse::fire_bit;
constexpr int ticks_per_second = 112640;

// Appends ticks that move along one axis at a steady speed, on a stock machine.
void append_move(Stream& stream, Axis axis, double mm_per_s, int ticks, pulse::Byte light = pulse::dark) {
  const double steps_per_tick =
      std::abs(mm_per_s) * config::Mechanics{}.steps_per_mm(axis) / ticks_per_second;
  for (int tick = 0; tick < ticks; ++tick) {
    const bool steps =
        static_cast<int>(tick * steps_per_tick) != static_cast<int>((tick + 1) * steps_per_tick);
    stream.push_back(light | (steps ? pulse::step(axis, mm_per_s > 0) : pulse::dark));
  }
}

Stream steady_move(Axis axis, double mm_per_s, int ticks, pulse::Byte light = pulse::dark) {
  Stream stream{pulse::power(127)};
  append_move(stream, axis, mm_per_s, ticks, light);
  stream.push_back(pulse::dark);
  return stream;
}

std::string_view outcome(std::string_view rule, const Stream& stream, const checks::Setup& setup = {}) {
  return name_of(judge_stream(setup, stream)[rule].outcome);
}

BOOST_AUTO_TEST_CASE(a_stream_without_a_tick_has_no_result) {
  for (const Stream& stream : {Stream{}, Stream{pulse::power(0)}}) {
    const checks::Counts counts = checks::count(judge_stream({}, stream).cases);
    BOOST_TEST(name_of(counts.verdict()) == "NORESULT");
    BOOST_TEST(counts.errors == counts.total());
  }
}

BOOST_AUTO_TEST_CASE(a_dark_stream_passes_but_not_the_rules_about_fire) {
  const Stream stream = steady_move(x_axis, 2, 20000);
  BOOST_TEST(judge_stream({}, stream).passed());
  for (const char* rule : {"stream.power-before-fire", "stream.no-fire-at-zero-duty", "stream.no-lit-rest",
                           "stream.fire-near-step"}) {
    BOOST_TEST(outcome(rule, stream) == "skipped", rule);
  }
}

BOOST_AUTO_TEST_CASE(a_finding_gives_offset_tick_time_and_position) {
  Stream stream = steady_move(y_axis, -3, ticks_per_second);
  stream.insert(stream.end(), {pulse::power(0), lit, pulse::dark});
  const auto place = *judge_stream({.start_mm = {7, 10, 0}}, stream)["stream.no-fire-at-zero-duty"]
                          .findings.kept.at(0)
                          .place;
  BOOST_TEST(place.offset == ticks_per_second + 3);
  BOOST_TEST(place.tick == ticks_per_second + 1);
  BOOST_TEST(place.seconds == 1.0, boost::test_tools::tolerance(1e-4));
  BOOST_TEST(place.position_mm[x_axis] == 7.0);
  BOOST_TEST(place.position_mm[y_axis] == 7.0, boost::test_tools::tolerance(1e-3));
}

BOOST_AUTO_TEST_CASE(a_dithered_burn_at_rest_is_seen_by_the_second_reading) {
  Stream stream = steady_move(x_axis, 2, 1000);
  for (int tick = 0; tick < ticks_per_second; ++tick) {
    stream.push_back(tick % 20 < 19 ? lit : pulse::dark);
  }
  append_move(stream, x_axis, 2, 1000);
  BOOST_TEST(outcome("stream.no-lit-rest", stream) == "pass");
  BOOST_TEST(outcome("stream.fire-near-step", stream) == "failure");
}

BOOST_AUTO_TEST_CASE(the_lowest_feed_sets_the_step_interval) {
  const auto cut_at = [](double feed) { return steady_move(x_axis, feed / 60, ticks_per_second, lit); };
  BOOST_TEST(outcome("stream.no-lit-rest", cut_at(20)) == "pass");
  BOOST_TEST(outcome("stream.no-lit-rest", cut_at(5)) == "failure");
  BOOST_TEST(outcome("stream.no-lit-rest", cut_at(5), {.lowest_feed_mm_min = 5}) == "pass");
}

BOOST_AUTO_TEST_CASE(each_axis_may_run_at_its_top_rate_and_no_faster) {
  for (const Axis axis : all_axes) {
    const double top = config::Mechanics{}.max_rate_mm_min[axis] / 60;
    const int ticks = axis == z_axis ? 8 * ticks_per_second : 5000;
    for (const double sign : {-1.0, 1.0}) {
      BOOST_TEST(outcome("stream.no-step-burst", steady_move(axis, sign * top, ticks)) == "pass");
      BOOST_TEST(outcome("stream.no-step-burst", steady_move(axis, sign * top * 1.06, ticks)) == "failure");
    }
  }
}

BOOST_AUTO_TEST_CASE(a_junction_at_top_rate_may_bring_a_step_early) {
  Stream stream{pulse::power(0)};
  for (int junction = 0; junction < 50; ++junction) {
    append_move(stream, x_axis, 200, 264 + junction);
    stream.push_back(pulse::step(x_axis, true));
  }
  BOOST_TEST(outcome("stream.no-step-burst", stream) == "pass");
}

BOOST_AUTO_TEST_CASE(a_short_burst_is_found_wherever_it_falls_in_a_block) {
  for (std::size_t lead_in = 1; lead_in <= 64; ++lead_in) {
    Stream stream(lead_in, pulse::dark);
    stream.insert(stream.end(), 10, pulse::step(y_axis, true));
    BOOST_TEST(outcome("stream.no-step-burst", stream) == "failure");
  }
}

BOOST_AUTO_TEST_CASE(a_factory_file_is_free_of_the_controllers_habits_but_must_end_dark) {
  const Stream stream(100, pulse::step(x_axis, true) | lit);
  BOOST_TEST(outcome("stream.leading-power", stream, {.factory = true}) == "skipped");
  BOOST_TEST(outcome("stream.no-step-burst", stream, {.factory = true}) == "skipped");
  BOOST_TEST(outcome("stream.ends-dark", stream, {.factory = true}) == "failure");
}

BOOST_AUTO_TEST_CASE(repeats_are_counted_and_only_the_first_are_kept) {
  const checks::Judgement judgement = judge_stream({}, Stream(1'000'000, pulse::power(5)));
  const checks::Findings& findings = judgement["stream.no-adjacent-power"].findings;
  BOOST_TEST(findings.count == 999'999);
  BOOST_TEST(findings.kept.size() == checks::Findings::most_kept);
}

BOOST_AUTO_TEST_CASE(an_endless_burn_is_measured_up_to_the_cap) {
  constexpr Ticks cap = checks::StreamFigures::farthest_fire_cap;
  for (const Ticks half : {cap - 1000, cap + 1000}) {
    Stream stream(static_cast<std::size_t>(2 * half + 1), lit);
    stream.front() = stream.back() = pulse::step(x_axis, true);
    const checks::StreamFigures figures = judge_stream({}, stream).figures;
    BOOST_TEST(figures.longest_lit_stepless_run == 2 * half - 1);
    BOOST_TEST(figures.farthest_fire_from_step == std::min(half, cap));
  }
}

}  // namespace
}  // namespace gfpulse::tests
