#include "controller/text/text.hpp"

#include <boost/test/unit_test.hpp>

#include "controller/text/lines.hpp"

namespace gfpulse::text {
namespace {

std::string numbered_lines(std::string_view job) {
  std::string text;
  Lines lines(job);
  while (const std::optional<Line> line = lines.next()) {
    text += std::to_string(line->number) + '=' + std::string(line->text) + ' ';
  }
  return text;
}

BOOST_AUTO_TEST_CASE(every_kind_of_line_end_gives_the_same_lines) {
  for (const char* job :
       {"a\n\nb\n", "a\r\rb\r", "a\r\n\r\nb\r\n", "a\n\r\n\rb\n\r", "a\r\n\nb", "\uFEFFa\n\nb"}) {
    BOOST_TEST(numbered_lines(job) == "1=a 2= 3=b ");
  }
  BOOST_TEST(numbered_lines("") == "");
  BOOST_TEST(numbered_lines("\n") == "1= ");
}

BOOST_AUTO_TEST_CASE(a_number_is_the_whole_text) {
  BOOST_CHECK(to_number("+2.5") == 2.5);
  BOOST_CHECK(to_number("-1e3") == -1000);
  for (const char* wrong : {"", "+", "+-1", " 1", "1 ", "1,5", "0x10", "inf", "nan", "1e999"}) {
    BOOST_TEST(!to_number(wrong), wrong);
  }
}

BOOST_AUTO_TEST_CASE(a_count_has_no_sign_and_fits) {
  BOOST_CHECK(to_count("010") == 10);
  BOOST_CHECK(to_count("fF", 16) == 255);
  for (const char* wrong : {"", "-0", "+1", "1.0", "2147483648"}) {
    BOOST_TEST(!to_count(wrong), wrong);
  }
}

BOOST_AUTO_TEST_CASE(bits_are_decimal_or_hexadecimal) {
  BOOST_CHECK(to_bits("010") == 10U);
  BOOST_CHECK(to_bits("0X2c") == 44U);
  for (const char* wrong : {"", "0x", "-8", "0x-8", "8 junk"}) {
    BOOST_TEST(!to_bits(wrong), wrong);
  }
}

}  // namespace
}  // namespace gfpulse::text
