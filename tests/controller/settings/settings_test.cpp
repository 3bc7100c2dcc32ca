#include "controller/settings/settings.hpp"

#include <boost/test/unit_test.hpp>

#include "controller/settings/stock.hpp"

namespace gfpulse::settings {
namespace {

using gcode::Error;

BOOST_AUTO_TEST_SUITE(values)

BOOST_AUTO_TEST_CASE(the_defaults_are_a_stock_machine) {
  const Settings settings = stock_settings();
  const config::Mechanics stock;
  BOOST_CHECK(settings.mechanics().max_rate_mm_min == stock.max_rate_mm_min);
  BOOST_CHECK(settings.mechanics().acceleration_mm_s2 == stock.acceleration_mm_s2);
  BOOST_CHECK(settings.mechanics().travel_mm == stock.travel_mm);
  BOOST_TEST(settings.power_scale().max_s == 1000);
  BOOST_TEST(settings.planner_blocks() == 1000U);
}

BOOST_AUTO_TEST_CASE(a_listing_can_be_sent_back) {
  Settings settings = stock_settings();
  for (const Setting& setting : setting_table()) {
    BOOST_TEST(number(settings.write(setting.id, setting.format(settings.get(setting.id)))) == 0, setting.id);
  }
  BOOST_TEST(settings.changes().empty());
}

BOOST_AUTO_TEST_CASE(resolution_follows_the_microsteps) {
  for (const auto& [microsteps, expected] : {std::pair{8, 53.333}, {16, 106.667}, {32, 213.333}}) {
    const Settings settings(microsteps, config::Mechanics{.microsteps = microsteps}.tick_rate);
    BOOST_TEST(std::abs(settings.get(100) - expected) < 0.0005);
    BOOST_TEST(settings.get(101) == settings.get(100));
    BOOST_TEST(settings.get(102) == 2.922);
  }
}

BOOST_AUTO_TEST_CASE(a_slow_tick_clamps_the_rate_but_not_the_store) {
  Settings settings(16, TickRate{1000});
  BOOST_CHECK(settings.write(110, "12000") == Error::none);
  BOOST_TEST(settings.get(110) == 562.5, boost::test_tools::tolerance(1e-9));
  BOOST_TEST(settings.mechanics().max_rate_mm_min[y_axis] == 562.5, boost::test_tools::tolerance(1e-9));
  BOOST_TEST(settings.changes().empty());
}

BOOST_AUTO_TEST_CASE(pinned_settings_answer_ok_and_stay) {
  Settings settings = stock_settings();
  settings.set_floor(12);
  for (const int pinned : {22, 32, 34, 35, 44, 45, 46, 63, 100, 101, 102, 341, 673}) {
    const double before = settings.get(pinned);
    BOOST_CHECK(settings.write(pinned, "7") == Error::none);
    BOOST_CHECK(settings.write_clamped(pinned, 2) == Error::none);
    BOOST_TEST(settings.get(pinned) == before, pinned);
  }
  BOOST_TEST(settings.get(35) == 12);
}

BOOST_AUTO_TEST_CASE(refused_writes_change_nothing) {
  struct Case {
    int id;
    const char* text;
    int error;
  };
  Settings settings = stock_settings();
  for (const Case& write :
       {Case{110, "-1", 4}, {110, "abc", 2},  {110, "", 2},      {110, "1,5", 2},  {110, "inf", 2},
        {398, "50.5", 2},   {9999, "1", 53},  {20, "1", 10},     {3, "1", 53},     {676, "14", 53},
        {110, "12001", 52}, {112, "301", 52}, {110, "0", 52},    {120, "349", 52}, {121, "294", 52},
        {122, "24", 52},    {398, "29", 52},  {398, "1001", 52}, {31, "1000", 52}, {30, "0", 52},
        {12, "0", 52}}) {
    BOOST_TEST(number(settings.write(write.id, write.text)) == write.error, write.id << '=' << write.text);
  }
  BOOST_TEST(settings.changes().empty());
}

BOOST_AUTO_TEST_CASE(a_clamping_write_takes_the_bound) {
  Settings settings = stock_settings();
  BOOST_CHECK(settings.write(110, "6000") == Error::none);
  BOOST_CHECK(settings.write_clamped(110, 50000) == Error::none);
  BOOST_CHECK(settings.write_clamped(121, 1) == Error::none);
  BOOST_CHECK(settings.write_clamped(3, 1) == Error::setting_unavailable);
  BOOST_TEST(settings.get(110) == 12000);
  BOOST_TEST(settings.get(121) == 295);
}

BOOST_AUTO_TEST_CASE(live_settings_reach_their_users_until_restored) {
  Settings settings = stock_settings();
  for (const auto& [id, text] : {std::pair{11, "0.05"},
                                 {12, "0.01"},
                                 {28, "0.5"},
                                 {30, "255"},
                                 {31, "5"},
                                 {36, "80"},
                                 {111, "6000"},
                                 {120, "900"},
                                 {131, "200"},
                                 {486, "4"},
                                 {676, "13"}}) {
    BOOST_CHECK(settings.write(id, text) == Error::none);
  }
  const config::Mechanics mechanics = settings.mechanics();
  BOOST_TEST(mechanics.junction_deviation_mm == 0.05);
  BOOST_TEST(mechanics.arc_tolerance_mm == 0.01);
  BOOST_TEST(mechanics.max_rate_mm_min[y_axis] == 6000);
  BOOST_TEST(mechanics.acceleration_mm_s2[x_axis] == 900);
  BOOST_TEST(mechanics.travel_mm[y_axis] == 200);
  BOOST_TEST(settings.power_scale().min_s == 5);
  BOOST_TEST(settings.power_scale().max_s == 255);
  BOOST_TEST(settings.power_scale().ceiling_percent == 80);
  BOOST_TEST(settings.dialect().chip_break_retract_mm == 0.5);
  BOOST_TEST(settings.dialect().locked_systems.test(2));
  BOOST_TEST(!settings.dialect().reset_clears_offsets);
  settings.restore_defaults();
  BOOST_TEST(settings.power_scale().max_s == 1000);
}

BOOST_AUTO_TEST_CASE(a_startup_line_can_neither_move_nor_fire) {
  Settings settings = stock_settings();
  BOOST_CHECK(settings.set_startup_line(0, "G21 (mm)|g91") == Error::none);
  BOOST_CHECK(settings.set_startup_line(1, "G59.3") == Error::none);
  for (const char* line :
       {"G0X1", "X1", "G21|M3", "G21 S100", "(a|G0X1)", "$H", "G21|$X", "G28", ";\nG0X1"}) {
    BOOST_TEST(number(settings.set_startup_line(0, line)) == 20, line);
  }
  BOOST_CHECK(settings.set_startup_line(0, "G" + std::string(66, '0') + "21") == Error::line_too_long);
  BOOST_CHECK((settings.startup_blocks() == std::vector<std::string>{"G21", "G91", "G59.3"}));
  BOOST_CHECK(settings.set_startup_line(0, "") == Error::none);
  settings.restore_defaults();
  BOOST_TEST(settings.startup_blocks().size() == 1U);
  settings.restore_everything();
  BOOST_TEST(settings.startup_blocks().empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace gfpulse::settings
