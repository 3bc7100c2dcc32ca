#include <boost/test/unit_test.hpp>
#include <string>

#include "checks/judged_run.hpp"
#include "checks/verdicts.hpp"

namespace gfpulse::tests {
namespace {

struct Change {
  const char* line;
  const char* moves;
  const char* rule;  // It fails if the line is run but not judged.
};

BOOST_AUTO_TEST_CASE(what_a_job_changes_in_the_machine_is_followed) {
  for (const Change& change : std::initializer_list<Change>{
           {"$120=3000", "M4 S500\nG1 X60 F9000", "stream.within-acceleration"},
           {"g65 p1 q121 s3000", "M4 S500\nG1 Y60 F9000", "stream.within-acceleration"},
           {"$28=1.5", "G0 Z7\nG73 X1 Z1 R6 Q2 F200", "job.stays-on-path"},
           {"$36=0", "M3 S500\nG1 X6 F900", "job.cuts-lit"},
           {"$30=500 (S at full power)", "M3 S400\nG1 X6 F900", "job.power-as-commanded"},
           {"$B", "/G0 X5\nG0 Y5", "job.stays-on-path"},
           {"M103 P1", "G0 Z38\nX5", "job.stays-on-path"}}) {
    BOOST_TEST_CONTEXT(change.line) {
      const std::string job = std::string("G21\n") + change.line + '\n' + change.moves;
      BOOST_TEST(faults_in(judged_run("", job, job)) == "");
      BOOST_TEST(outcome_of(judged_run("", job, change.moves), change.rule) == "failure");
    }
  }
}

BOOST_AUTO_TEST_CASE(the_tray_shifts_z_and_the_reach_of_the_lens_and_shifts_them_back) {
  constexpr std::string_view job = "G0 Z2.1\nM103 P1\nM103 P1\nG0 Z24\nM3 S500\nG1 X2 F900\nM103 P0\nG0 Z3";
  const checks::Judgement judgement = judged_run("tray_offset_mm = 20", job, job);
  BOOST_TEST(faults_in(judgement) == "");
  BOOST_TEST(judgement.warnings.empty());
}

}  // namespace
}  // namespace gfpulse::tests
