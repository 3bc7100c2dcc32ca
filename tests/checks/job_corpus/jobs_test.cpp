#include <boost/test/unit_test.hpp>
#include <filesystem>

#include "checks/judged_run.hpp"
#include "checks/verdicts.hpp"
#include "controller/host/posix/files.hpp"
#include "corpus.hpp"

namespace gfpulse::tests {
namespace {

BOOST_AUTO_TEST_CASE(no_real_job_raises_a_false_alarm_in_any_mode) {
  int jobs = 0;
  for (const auto& entry : std::filesystem::directory_iterator(corpus_path("jobs"))) {
    if (entry.path().extension() == ".md" || entry.path().extension() == ".tsv") {
      continue;
    }
    ++jobs;
    const std::string job = posix::read_file(entry.path());
    in_every_mode([&](const std::string& configuration) {
      checks::Judgement judgement = judged_run(configuration, job, job);
      std::erase_if(judgement.cases,
                    [](const checks::Case& each) { return each.name == "job.lines-accepted"; });
      BOOST_TEST(judgement.passed(), entry.path().filename() << '\n' << faults_in(judgement));
    });
  }
  BOOST_TEST(jobs > 0);
}

}  // namespace
}  // namespace gfpulse::tests
