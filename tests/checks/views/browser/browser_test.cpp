#include <fmt/core.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "bench/workbench.hpp"
#include "checks/views/page/page.hpp"
#include "checks/views/plotter.hpp"

namespace gfpulse::views {
namespace {

constexpr std::string_view hostile = R"(</script><img id="injected" src=x> &amp;)";

// A job of a million lines, with one finding at the back of the bed and one at the front.
std::string failing_page() {
  std::string job;
  for (int line = 1; line <= 1'000'000; ++line) {
    job += line == 765'432 ? fmt::format("G0 X60 ; {}\n", hostile) : fmt::format("N{}\n", line);
  }
  checks::Case failed{.name = "job.fire-only-in-cuts", .outcome = checks::Outcome::failure};
  failed.findings = {
      {{"at the back", checks::StreamPlace{1, 1, 0.3, {20, 10, 0}}, checks::SourceLine{4321, "N4321"}},
       {"at the front", checks::StreamPlace{2, 2, 1.2, {60, 40, 0}}, checks::SourceLine{765'432, "G0"}}},
      2};
  Plotter plotter;
  plotter.travel({20, 10}).cut({60, 10}, 50).cut({60, 40}, 50).stand(0.3).travel({0, 0});
  return html_of({.id = std::string(hostile), .cases = {failed}},
                 record_stream(Plotter::setup(), plotter.bytes), job,
                 std::array{Event{45000, "latch locked"}});
}

// Opens the page from a file with visitor.js after it, and returns what that saw.
nlohmann::json visit(const std::string& page) {
  const std::map<std::string_view, std::string_view> scripts{
#include "embedded/visitor.inc"
  };
  const tests::Workbench bench;
  bench.write("page.html", fmt::format("{}<script type=module>{}</script>", page, scripts.at("visitor.js")));
  std::vector<std::string> command{"chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--window-size=1400,900",
                                   "--virtual-time-budget=10000",
                                   "--dump-dom",
                                   "--user-data-dir=" + (bench.folder / "profile").string(),
                                   bench.folder / "page.html"};
  if (geteuid() == 0) {
    command.emplace_back("--no-sandbox");  // Chromium does not start as root with its sandbox on.
  }
  const tests::Ran chromium = bench.execute(command);

  const std::string& document = chromium.output;
  const std::size_t end = document.find("</output>");
  BOOST_REQUIRE_MESSAGE(end != std::string::npos, chromium.errors);
  const std::size_t begin = document.rfind('>', end) + 1;
  return nlohmann::json::parse(document.substr(begin, end - begin));
}

Xy bed_position(const nlohmann::json& pair) { return {pair.at(0), pair.at(1)}; }

}  // namespace

BOOST_AUTO_TEST_CASE(a_person_finds_the_line_of_a_violation) {
  const std::string page = failing_page();
  BOOST_TEST(page.size() <= most_page_bytes);
  const nlohmann::json seen = visit(page);
  BOOST_REQUIRE_MESSAGE(seen.at("errors").empty(), seen.at("errors").dump());

  BOOST_TEST(seen.at("title").get<std::string>() == hostile);
  BOOST_TEST(seen.at("injected") == false);
  BOOST_TEST(seen.at("rowsInDocument").get<int>() < 100);
  BOOST_TEST(seen.at("lineFromList") == fmt::format("765432: G0 X60 ; {}", hostile));

  // The topmost mark is the one at the back of the bed.
  BOOST_TEST(seen.at("findingFromMark") == "finding-1");
  BOOST_TEST(seen.at("lineFromMark") == "4321: N4321");

  BOOST_TEST(seen.at("travelPixels").at(0) == 0);
  BOOST_TEST(seen.at("travelPixels").at(1).get<int>() > 300);

  const auto under = [&](const char* when) { return bed_position(seen.at(when).at("under")); };
  const auto beside = [&](const char* when) { return bed_position(seen.at(when).at("beside")); };
  BOOST_TEST((under("afterZoom") - under("beforeZoom")).length() < 0.05);
  BOOST_TEST((beside("afterZoom") - under("afterZoom")).y > 0);
  BOOST_TEST((beside("afterZoom") - under("afterZoom")).x <
             (beside("beforeZoom") - under("beforeZoom")).x / 2);
  BOOST_TEST((beside("afterDrag") - under("afterZoom")).length() < 0.05);
  BOOST_TEST((beside("flipped") - under("flipped")).y < 0);

  const std::string readings = seen.at("chartReadings").dump();
  BOOST_TEST(readings.find("100 % power") != std::string::npos);
  BOOST_TEST(readings.find("latch locked") != std::string::npos);
}

}  // namespace gfpulse::views
