#include <boost/test/unit_test.hpp>
#include <fstream>
#include <map>
#include <sstream>

#include "controller/gcode/interpreter.hpp"
#include "controller/text/lines.hpp"
#include "controller/transcripts/raw_bytes.hpp"
#include "corpus.hpp"

namespace gfpulse::gcode {
namespace {

using Refusals = std::map<std::int64_t, int>;  // Error numbers by line.

// "-", or entries such as "14:20" and "11-12:35".
Refusals listed_refusals(const std::string& column) {
  Refusals refusals;
  std::istringstream entries(column == "-" ? "" : column);
  for (std::string entry; entries >> entry;) {
    const int last = std::stoi(entry.substr(entry.find('-') + 1));
    for (int line = std::stoi(entry); line <= last; ++line) {
      refusals[line] = std::stoi(entry.substr(entry.find(':') + 1));
    }
  }
  return refusals;
}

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
  std::ifstream table(tests::corpus_path("jobs/expected.tsv"));
  std::string row;
  std::getline(table, row);
  int compared = 0;
  for (; std::getline(table, row); ++compared) {
    std::istringstream columns(row);
    std::string file;
    std::size_t sent = 0;
    std::size_t accepted = 0;
    std::string errors;
    std::getline(columns >> file >> sent >> accepted >> std::ws, errors, '\t');

    std::ostringstream job;
    job << std::ifstream(tests::corpus_path("jobs/" + file), std::ios::binary).rdbuf();
    Interpreter interpreter;
    Refusals refusals;
    std::size_t count = 0;
    for (text::Lines lines(job.view()); const std::optional<text::Line> line = lines.next(); ++count) {
      std::vector<Action> out;
      if (const Error error = interpreter.run(line->text, out); error != Error::none) {
        refusals[line->number] = number(error);
      }
    }
    BOOST_TEST(count == sent, file);
    BOOST_TEST((refusals == listed_refusals(errors)), file);
  }
  BOOST_TEST(compared >= 19);
}

}  // namespace
}  // namespace gfpulse::gcode
