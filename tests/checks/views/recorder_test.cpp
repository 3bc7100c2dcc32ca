#include "checks/views/recorder.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "checks/views/plotter.hpp"

namespace gfpulse::views {
namespace {

Recording recording_of(const Plotter& plotter) { return record_stream(Plotter::setup(), plotter.bytes); }

}  // namespace

BOOST_AUTO_TEST_SUITE(recorder)

BOOST_AUTO_TEST_CASE(the_size_of_the_pieces_changes_nothing) {
  Plotter plotter;
  plotter.power(90).fill({1, 1}, 3, 0.2, 80, 9).power(30).power(50).travel({9, 2}).cut({4, 7}, 30);
  const Recording whole = recording_of(plotter);
  for (const std::size_t size : {1U, 63U, 100U, 9000U}) {
    Recorder recorder(Plotter::setup());
    for (pulse::Bytes rest = plotter.bytes; !rest.empty(); rest = rest.subspan(std::min(size, rest.size()))) {
      recorder.feed(rest.first(std::min(size, rest.size())));
    }
    const Recording pieced = recorder.finish();
    BOOST_TEST((pieced.picture.tones.cells == whole.picture.tones.cells));
    BOOST_TEST(pieced.trace.ticks() == std::ssize(plotter.bytes) - 2);  // The discarded power byte takes one.
  }
}

BOOST_AUTO_TEST_CASE(travel_is_the_dark_moves_from_corner_to_corner) {
  Plotter plotter;
  plotter.travel({20, 7}).travel({20, 15}).cut({30, 15}, 200, 2).travel({40, 15}).travel({0, 15});
  const std::vector<Travel::Move> moves = recording_of(plotter).travel.moves();
  const std::vector<Travel::Move> expected{
      {{0, 0}, {20, 7}}, {{20, 7}, {20, 15}}, {{30, 15}, {40, 15}}, {{40, 15}, {0, 15}}};
  BOOST_REQUIRE_EQUAL(moves.size(), expected.size());
  for (std::size_t index = 0; index < moves.size(); ++index) {
    BOOST_TEST((moves[index].from - expected[index].from).length() < 0.5);
    BOOST_TEST((moves[index].to - expected[index].to).length() < 0.5);
  }
}

BOOST_AUTO_TEST_CASE(of_too_many_travel_moves_the_longest_are_kept) {
  Travel travel;
  for (int move = 0; move < 50000; ++move) {
    travel.move({0, 0}, {move % 10000 == 0 ? 300.0 : 1 + move % 7, 0});
    travel.stop();
  }
  BOOST_TEST(travel.thinned());
  BOOST_TEST(travel.moves().size() <= Travel::most_moves);
  BOOST_TEST(std::ranges::count(travel.moves(), 300.0, [](const Travel::Move& move) { return move.to.x; }) ==
             5);
}

BOOST_AUTO_TEST_CASE(the_trace_gives_speed_power_and_the_dark_stands) {
  Plotter plotter;
  plotter.stand(0.2).power(127).cut({30, 40}, 100, 10).stand(0.05).stand(0.25, 20).stand(0.3);
  const Trace trace = recording_of(plotter).trace;
  const auto at = [&](double seconds) {
    return trace.samples().at(static_cast<std::size_t>(seconds / trace.seconds(trace.sample_ticks())));
  };

  BOOST_TEST(at(0.1).speed_mm_s.most == 0);
  BOOST_TEST(at(0.45).speed_mm_s.most == 100.0, boost::test_tools::tolerance(0.03));
  BOOST_TEST(at(0.45).power.most == 0.5, boost::test_tools::tolerance(0.06));
  BOOST_TEST((at(0.45).position - Xy{15, 20}).length() < 1.2);
  BOOST_TEST(at(0.9).power.least == 1);

  BOOST_REQUIRE_EQUAL(trace.gaps().size(), 2U);
  BOOST_TEST(trace.seconds(trace.gaps()[0].end) == 0.2, boost::test_tools::tolerance(0.02));
  BOOST_TEST(trace.seconds(trace.gaps()[1].begin) == 1.0, boost::test_tools::tolerance(0.005));
}

BOOST_AUTO_TEST_CASE(a_brief_burst_keeps_its_place_in_a_long_trace) {
  Trace trace(Plotter::setup());
  Mark mark;
  constexpr Ticks burst = 70'000'000;
  while (mark.tick < Ticks{28160} * 3600) {
    mark.tick += 250;
    mark.moved[x_axis] += mark.tick == burst ? 250 : 1;
    trace.reach(mark, true);
  }
  BOOST_TEST(trace.samples().size() <= Trace::most_samples);
  const auto fastest = std::ranges::max_element(
      trace.samples(), {}, [](const Trace::Sample& sample) { return sample.speed_mm_s.most; });
  BOOST_TEST((fastest - trace.samples().begin()) == burst / trace.sample_ticks());
  BOOST_TEST(fastest->speed_mm_s.most > 250);
  BOOST_TEST(fastest->speed_mm_s.least < 3);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::views
