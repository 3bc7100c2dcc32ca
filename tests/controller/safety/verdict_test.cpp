#include "controller/safety/verdict.hpp"

#include <boost/test/unit_test.hpp>

namespace gfpulse::safety {
namespace {

std::optional<Verdict> read_at_ten_seconds(std::string_view text) {
  return parse_verdict(text, Instant(std::chrono::seconds(10)));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(verdict)

BOOST_AUTO_TEST_CASE(keys_come_in_any_order_and_unknown_ones_are_ignored) {
  const auto read = read_at_ten_seconds(
      R"({"armed":true,"extra":{"fire_ok":false},"hold":false,"fire_ok":true,"verdict":"OK","ts_mono":9.345})");
  BOOST_TEST_REQUIRE(read.has_value());
  BOOST_TEST((read->fire_ok && read->armed && !read->hold && !read->resume_ok));
  BOOST_TEST((read->stamp == Instant(std::chrono::milliseconds(9345))));
}

BOOST_AUTO_TEST_CASE(what_is_absent_or_mistyped_permits_nothing) {
  for (const char* text :
       {R"({"ts_mono":9})", R"({"ts_mono":9,"fire_ok":"true","armed":1,"hold":null,"reason":7})"}) {
    const auto read = read_at_ten_seconds(text);
    BOOST_TEST_REQUIRE(read.has_value());
    BOOST_TEST((!read->fire_ok && !read->armed && !read->resume_ok && read->hold));
  }
}

BOOST_AUTO_TEST_CASE(a_torn_or_untimely_file_is_no_verdict) {
  for (const char* text : {"", "true", "[9]", R"({"ts_mono":9,"fire_ok":true)", R"({"fire_ok":true})",
                           R"({"ts_mono":"9","fire_ok":true})", R"({"ts_mono":10.001,"fire_ok":true})",
                           R"({"ts_mono":7.999,"fire_ok":true})", R"({"ts_mono":1e999,"fire_ok":true})",
                           R"({"ts_mono":-1e300,"fire_ok":true})", R"({"ts_mono":9,"fire_ok":true}{)"}) {
    BOOST_TEST(!read_at_ten_seconds(text).has_value(), text);
  }
}

BOOST_AUTO_TEST_CASE(a_file_over_1023_bytes_is_no_verdict) {
  std::string text = R"({"ts_mono":9,"fire_ok":true})";
  text.resize(1023, ' ');
  BOOST_TEST(read_at_ten_seconds(text).has_value());
  BOOST_TEST(!read_at_ten_seconds(text + ' ').has_value());
}

BOOST_AUTO_TEST_CASE(five_names_are_fatal_and_only_when_fire_is_blocked) {
  for (const char* name : {"FIRE", "CRASH", "EMISSION", "AIRFLOW", "CRITICAL"}) {
    BOOST_TEST(Verdict{.name = name}.is_fatal());
    BOOST_TEST(!(Verdict{.name = name, .fire_ok = true}.is_fatal()));
  }
  BOOST_TEST(!Verdict{.name = "OVERTEMP"}.is_fatal());
}

BOOST_AUTO_TEST_CASE(the_name_ack_waits_for_an_acknowledge_without_the_flag) {
  BOOST_TEST(read_at_ten_seconds(R"({"ts_mono":9,"verdict":"ACK"})").value().ack_wait);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::safety
