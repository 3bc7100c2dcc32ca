#include <boost/test/unit_test.hpp>
#include <future>
#include <map>

#include "controller/host/posix/files.hpp"
#include "controller/text/text.hpp"
#include "corpus.hpp"
#include "differences.hpp"
#include "replay.hpp"

namespace gfpulse::transcripts {
namespace {

using Transcripts = std::map<std::string, std::vector<Session>>;

Transcripts read_transcripts() {
  Transcripts all;
  for (const auto& file : std::filesystem::directory_iterator(tests::corpus_path("transcripts"))) {
    if (file.path().extension() == ".txt") {
      all[file.path().stem()] = parse_transcript(posix::read_file(file));
    }
  }
  return all;
}

// Returns how many steps it changed.
int rewrite(const Difference& difference, Session& session) {
  int changed = 0;
  for (Step& step : session) {
    if (difference.sent != any && difference.sent != step.text) {
      continue;
    }
    std::string text;
    for (const std::string& answer : step.answers) {
      text += answer + '\n';
    }
    if (const std::size_t at = text.find(difference.theirs); at != std::string::npos) {
      text.replace(at, difference.theirs.size(), difference.ours);
      const auto lines = text::lines_of(text);
      step.answers.assign(lines.begin(), lines.end());
      ++changed;
    }
  }
  return changed;
}

std::vector<std::string> replay_each(const std::string& name, const std::vector<Session>& sessions) {
  std::vector<std::string> found;
  for (const Session& session : sessions) {
    std::ranges::copy(replay(session, name == "no-cooling-verdict"), std::back_inserter(found));
  }
  return found;
}

BOOST_AUTO_TEST_CASE(ours_answers_as_the_reference_does_but_for_the_listed_differences) {
  Transcripts transcripts = read_transcripts();
  BOOST_TEST_REQUIRE(!transcripts.empty());
  for (const Difference& difference : differences) {
    int changed = 0;
    for (auto& [name, sessions] : transcripts) {
      for (Session& session : sessions) {
        changed +=
            difference.transcript == any || difference.transcript == name ? rewrite(difference, session) : 0;
      }
    }
    BOOST_TEST(changed > 0, "no transcript has " << difference.theirs);
  }

  std::map<std::string, std::future<std::vector<std::string>>> results;
  for (const auto& [name, sessions] : transcripts) {
    results[name] = std::async(std::launch::async, replay_each, name, sessions);
  }
  for (auto& [name, result] : results) {
    for (const std::string& found : result.get()) {
      BOOST_ERROR(name << ".txt:" << found);
    }
  }
}

}  // namespace
}  // namespace gfpulse::transcripts
