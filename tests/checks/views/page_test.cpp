#include "checks/views/page/page.hpp"

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>
#include <random>

#include "checks/views/plotter.hpp"

namespace gfpulse::views {
namespace {

Recording short_cut() {
  return record_stream(Plotter::setup(), Plotter().travel({5, 5}).cut({9, 6}, 50).bytes);
}

std::string_view between(std::string_view page, std::string_view opening, std::string_view closing) {
  page.remove_prefix(page.find(opening) + opening.size());
  return page.substr(0, page.find(closing));
}

nlohmann::json data_in(std::string_view page) {
  return nlohmann::json::parse(between(page, R"(id="data">)", "</script>"));
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

checks::Case failing_at(std::int64_t first_line, std::int64_t spacing, int count, const std::string& text) {
  checks::Case failed{.name = text, .outcome = checks::Outcome::failure, .message = "!" + text};
  for (int index = 0; index < count; ++index) {
    failed.findings.add([&] {
      return checks::Finding{text, checks::StreamPlace{},
                             checks::SourceLine{first_line + index * spacing, text}};
    });
  }
  return failed;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(page)

BOOST_AUTO_TEST_CASE(users_text_adds_no_markup) {
  const auto page_saying = [](const std::string& text) {
    const checks::Suite suite{
        .id = text, .cases = {failing_at(1, 1, 1, text)}, .warnings = {{text}}, .notes = {text}};
    return html_of(suite, short_cut(), text, std::array{Event{0, text}});
  };
  const std::string page =
      page_saying("</script></title><b id=\"x\"> <!-- {data} &lt; caf\xC3\xA9 \xFF\x1B[31m");
  BOOST_TEST(occurrences(page, "<") == occurrences(page_saying("plain"), "<"));
  BOOST_TEST(page.find_first_of("\xFF\x1B") == std::string::npos);
  BOOST_TEST(between(page, "<h1>", "</h1>").find("{data} &amp;lt; caf\xC3\xA9") != std::string::npos);

  const std::string line = data_in(page)["job"]["runs"][0]["lines"][0];
  BOOST_TEST(line.starts_with("</script></title><b id=\"x\"> <!-- {data} &lt; caf\xC3\xA9 "));
}

BOOST_AUTO_TEST_CASE(the_page_refers_to_nothing_outside_itself) {
  const std::string page = html_of({}, short_cut());
  BOOST_TEST(occurrences(page, "src=") == occurrences(page, "src=\"data:image/png;base64,iVBORw0KGgo"));
  BOOST_TEST(occurrences(page, "href=") + occurrences(page, "url(") + occurrences(page, "://") == 0U);
}

BOOST_AUTO_TEST_CASE(the_verdict_and_what_failed_come_first_without_a_script) {
  const checks::Suite suite{
      .cases = {{.name = "held", .outcome = checks::Outcome::pass}, failing_at(1, 1, 250, "broke")}};
  const std::string page = html_of(suite, short_cut());
  const std::string_view plain = between(page, "<body>", "<script");
  BOOST_TEST(between(page, "<title>", "</title>").starts_with("FAIL"));
  BOOST_TEST(plain.find("broke") < plain.find("held"));
  BOOST_TEST(occurrences(plain, "class=\"finding\"") == checks::Findings::most_kept);
  BOOST_TEST(occurrences(plain, "150 more") == 1U);
  BOOST_TEST(between(html_of({}, short_cut()), "<title>", "</title>").starts_with("NORESULT"));
}

BOOST_AUTO_TEST_CASE(lines_are_numbered_as_the_controller_numbers_them) {
  const auto job = data_in(html_of({}, short_cut(), "\xEF\xBB\xBFG21\r\nM4\r\rG1 X1"))["job"];
  BOOST_TEST(job["runs"] == nlohmann::json::parse(R"([{"first": 1, "lines": ["G21", "M4", "", "G1 X1"]}])"));
}

BOOST_AUTO_TEST_CASE(the_worst_of_everything_fits_and_keeps_the_cited_lines) {
  Recording recording = short_cut();
  std::minstd_rand random(6);
  recording.picture.tones = {.cell_mm = 0.15, .width = 2000, .height = 1500};
  recording.picture.tones.cells.resize(std::size_t{2000} * 1500);
  std::ranges::generate(recording.picture.tones.cells,
                        [&] { return static_cast<Tone>(random() % darkest_tone); });

  std::string job;
  for (int line = 1; line <= 100'000; ++line) {
    job += "N" + std::to_string(line) + " G1 X1 (<<<<<<<<)\n";
  }
  checks::Suite suite;
  for (int rule = 0; rule < 30; ++rule) {
    suite.cases.push_back(failing_at(3000 * rule + 2000, 29, 100, std::string(700, '&')));
  }
  const std::string page = html_of(suite, recording, job);
  BOOST_TEST(page.size() <= most_page_bytes);

  const auto data = data_in(page);
  BOOST_TEST(data["job"]["total"] == 100'000);
  const auto& last_run = data["job"]["runs"].back();
  const int first = last_run["first"];
  BOOST_TEST(first > 88'000);
  BOOST_TEST(last_run["lines"][0].get<std::string>().starts_with("N" + std::to_string(first) + " "));
  BOOST_TEST(occurrences(page, "\"N89000 G1") == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::views
