#include <boost/test/unit_test.hpp>
#include <fstream>
#include <sstream>

#include "controller/gcode/interpreter.hpp"
#include "controller/text/lines.hpp"
#include "controller/transcripts/raw_bytes.hpp"
#include "corpus_jobs.hpp"

namespace gfpulse::gcode {
namespace {

BOOST_AUTO_TEST_CASE(single_lines_get_the_answers_of_the_reference_controller) {
  std::ifstream transcript(tests::corpus_path("transcripts/gcode-cases.txt"));
  std::string sent;
  int compared = 0;
  for (std::string row; std::getline(transcript, row);) {
    if (row.starts_with("> ")) {
      sent = transcripts::with_raw_bytes(row.substr(2));
    } else if (row == "< ok" || row.starts_with("< error:")) {
      const int recorded = row == "< ok" ? 0 : std::stoi(row.substr(row.find(':') + 1));
      const int expected = sent.starts_with("M53") ? 20 : recorded;  // Nothing may switch the feed hold off.
      std::vector<Action> out;
      BOOST_TEST(number(Interpreter{}.run(sent, out)) == expected, sent);
      ++compared;
    }
  }
  BOOST_TEST(compared >= 175);
}

BOOST_AUTO_TEST_CASE(real_jobs_lose_the_lines_that_the_reference_controller_refuses) {
  const std::vector<tests::CorpusJob> jobs = tests::corpus_jobs();
  for (const tests::CorpusJob& listed : jobs) {
    std::ostringstream job;
    job << std::ifstream(listed.path, std::ios::binary).rdbuf();
    Interpreter interpreter;
    tests::Refusals refusals;
    std::size_t count = 0;
    for (text::Lines lines(job.view()); const std::optional<text::Line> line = lines.next(); ++count) {
      std::vector<Action> out;
      if (const Error error = interpreter.run(line->text, out); error != Error::none) {
        refusals[line->number] = number(error);
      }
    }
    BOOST_TEST(count == listed.lines, listed.path);
    BOOST_TEST((refusals == listed.refusals), listed.path);
  }
  BOOST_TEST(jobs.size() >= 19U);
}

}  // namespace
}  // namespace gfpulse::gcode
