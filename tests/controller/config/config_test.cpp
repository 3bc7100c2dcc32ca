#include "controller/config/config.hpp"

#include <boost/test/unit_test.hpp>

namespace gfpulse::config {
namespace {

Config clean_config(std::string_view text) {
  const ParsedConfig parsed = parse_config(text);
  BOOST_TEST(parsed.complaints.empty(), text);
  return parsed.config;
}

// The configuration of a one-line file that draws one complaint, which mentions `cause`.
Config faulty_config(std::string_view text, std::string_view cause) {
  const ParsedConfig parsed = parse_config(text);
  BOOST_TEST_REQUIRE(parsed.complaints.size() == 1U, text);
  BOOST_TEST(parsed.complaints[0].text.find(cause) != std::string::npos, parsed.complaints[0].text);
  return parsed.config;
}

BOOST_AUTO_TEST_CASE(every_key_reaches_its_field) {
  const Config config = clean_config(
      "xy_microsteps = 16\nlaser_power_model = analog\nlaser_floor_density = 12\nlaser_floor_analog = 20\n"
      "laser_dose_curve = 10:1, 100:100\nlaser_corner_gamma = 1.25\nlaser_pulse_ticks = 40.9\n"
      "laser_pulse_min_ticks = 5\nlaser_button_timeout_s = 7\nlaser_disarm_s = 8\ncool_fan_grace_s = 0\n"
      "lid_policy = hold\nhoming_mode = manual\ngfcloud_home_cmd = A=b sleep 1 # two\n"
      "gfcloud_home_timeout_s = 45\ngfcloud_home_x = -1\ngfcloud_home_y = +2\nmanual_home_x = 3\n"
      "manual_home_y = 4\nenvelope_x_mm = 400\nenvelope_y_mm = 200\nlens_hall_edge_z_mm = 5\n"
      "lens_park_z_mm = 6\nlens_stop_below_steps = 1\nlens_stop_above_steps = 40\ntray_offset_mm = 20\n"
      "rail_settle_s = 0\nlog_grblhal_disk = debug\nlog_grblhal_remote = error\n");
  BOOST_TEST(config.microsteps == 16);
  BOOST_TEST(config.laser.floor_percent() == 20);
  BOOST_TEST(config.laser.floor_density_percent == 12);
  BOOST_TEST(config.laser.curve.name == "custom");
  BOOST_TEST(config.laser.curve.knots.at(0).light_percent == 1);
  BOOST_TEST(config.laser.corner_gamma == 1.25);
  BOOST_TEST(config.laser.pulse_ticks == 40);
  BOOST_TEST(config.laser.pulse_min_ticks == 5);
  BOOST_TEST(config.button_timeout_s == 7);
  BOOST_TEST(config.disarm_s == 8);
  BOOST_TEST(config.fan_grace_s == 0);
  BOOST_CHECK(config.lid_policy == LidPolicy::hold);
  BOOST_CHECK(config.homing_mode == HomingMode::manual);
  BOOST_TEST(config.home_command == "A=b sleep 1 # two");
  BOOST_TEST(config.home_timeout_s == 45);
  BOOST_CHECK((config.camera_home_mm == Point{-1, 2, 0}));
  BOOST_CHECK((config.manual_home_mm == Point{3, 4, 0}));
  BOOST_CHECK((config.envelope_mm == Point{400, 200, 0}));
  BOOST_TEST(config.lens.hall_edge_z_mm == 5);
  BOOST_TEST(config.lens.park_z_mm == 6);
  BOOST_TEST(config.lens.stop_below_steps == 1);
  BOOST_TEST(config.lens.stop_above_steps == 40);
  BOOST_TEST(config.tray_offset_mm == 20);
  BOOST_TEST(config.rail_settle_s == 0);
  BOOST_TEST(config.log_disk == "debug");
  BOOST_TEST(config.log_remote == "error");
  BOOST_TEST(Mechanics{.microsteps = config.microsteps}.tick_rate.hertz == 56320);
}

BOOST_AUTO_TEST_CASE(files_as_people_save_them_read_alike) {
  for (const char* text :
       {"\xEF\xBB\xBFxy_microsteps=8\nlaser_disarm_s=5\n", "xy_microsteps = 8\r\nlaser_disarm_s = 5\r\n",
        "xy_microsteps = 8\rlaser_disarm_s = 5",
        "  # caf\xC3\xA9\n\n\txy_microsteps\t=\t8 \nlaser_disarm_s = 5\nwifi = 1,5\nlid_policy =\n"}) {
    const Config config = clean_config(text);
    BOOST_TEST(config.microsteps == 8);
    BOOST_TEST(config.disarm_s == 5);
  }
}

BOOST_AUTO_TEST_CASE(only_the_last_duplicate_counts) {
  BOOST_TEST(clean_config("laser_disarm_s = junk\nlaser_disarm_s = 5").disarm_s == 5);
  BOOST_TEST(faulty_config("laser_disarm_s = 5\nlaser_disarm_s = junk", "junk").disarm_s == 60);
}

BOOST_AUTO_TEST_CASE(laser_keys_fall_back_and_machine_keys_clamp) {
  BOOST_TEST(faulty_config("laser_floor_density = 101", "0 to 100").laser.floor_density_percent == 10);
  BOOST_TEST(faulty_config("laser_pulse_ticks = 0.5", "from 1").laser.pulse_ticks == 20);
  BOOST_TEST(faulty_config("lens_stop_below_steps = 41", "1 to 40").lens.stop_below_steps == 10);
  BOOST_TEST(faulty_config("xy_microsteps = 4", "8, 16, 32").microsteps == 32);
  BOOST_TEST(faulty_config("tray_offset_mm = 100", "13 to 60").tray_offset_mm == 60);
  BOOST_TEST(faulty_config("gfcloud_home_timeout_s = 1", "30 to 3600").home_timeout_s == 30);
  const LaserKeys capped = clean_config("laser_pulse_ticks = 5000\nlaser_pulse_min_ticks = 2000").laser;
  BOOST_TEST(capped.pulse_ticks == 1024);
  BOOST_TEST(capped.pulse_min_ticks == 1024);
}

BOOST_AUTO_TEST_CASE(a_complaint_names_the_cause) {
  BOOST_TEST(faulty_config("laser_corner_gamma = 1,5", "decimal comma").laser.corner_gamma == 2);
  faulty_config("laser_corner_gamma = 1 # thin", "comment");
  faulty_config("xy_microsteps = 8 # coarse", "comment");
  faulty_config("lens_park_z_mm = \xE2\x88\x92.5", "not ASCII");
  for (const std::string key :
       {"XY_Microsteps", "xy-microsteps", "xy_microsteps\xC2\xA0", "\"xy_microsteps\""}) {
    BOOST_TEST(faulty_config(key + " = 8", "write it as xy_microsteps").microsteps == 32);
  }
  faulty_config("laser_corner_gamma = nan", "number");
  faulty_config("tray_offset_mm = 20mm", "number");
  faulty_config("tray_offset_mm = 20." + std::string(29, '0'), "31 characters");
  faulty_config("xy_microsteps 16", "key = value");
  faulty_config("lid_policy = \x1B[2J", "\\x1b[2J");
  BOOST_TEST(faulty_config("gfcloud_home_cmd = " + std::string(240, 'a'), "longer").home_command ==
             Config{}.home_command);
}

BOOST_AUTO_TEST_CASE(complaints_come_by_line) {
  const auto complaints = parse_config("# top\r\nhoming_mode = x\r\n\r\nlaser_disarm_s = 0\r\n").complaints;
  BOOST_TEST_REQUIRE(complaints.size() == 2U);
  BOOST_TEST(complaints[0].line == 2);
  BOOST_TEST(complaints[1].line == 4);
}

BOOST_AUTO_TEST_CASE(a_bad_curve_gives_the_built_in_one) {
  BOOST_TEST(clean_config("laser_dose_curve = off").laser.curve.knots.empty());
  for (const std::string curve :
       {"50:50", "10:0,20:5", "10:5,10:6", "10:5,20:5", "10:5,101:6", "10:0,5,20:2", "1:1,2:2,",
        "1:1,2:2,3:3,4:4,5:5,6:6,7:7,8:8,9:9,10:10,11:11,12:12,13:13"}) {
    const DoseCurve read = faulty_config("laser_dose_curve = " + curve, "pairs").laser.curve;
    BOOST_TEST(read.name == "invalid: bench-default");
    BOOST_TEST(read.knots.size() == DoseCurve{}.knots.size());
  }
}

}  // namespace
}  // namespace gfpulse::config
