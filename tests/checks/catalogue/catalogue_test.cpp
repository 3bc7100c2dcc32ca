#include "checks/catalogue.hpp"

#include <boost/test/unit_test.hpp>
#include <set>

#include "checks/judge.hpp"
#include "checks/report/verdict.hpp"
#include "checks/timeline/rules.hpp"

namespace gfpulse::tests {
namespace {

checks::Case judge_witness(const checks::Rule& rule, const checks::Witness& witness, pulse::Bytes stream,
                           std::string_view job) {
  const config::ParsedConfig parsed = config::parse_config(witness.config);
  BOOST_TEST(parsed.complaints.empty());
  checks::Setup setup = checks::Setup::of(parsed.config);
  setup.strict = true;
  if (!job.empty()) {
    setup.job = job;
  }
  return checks::judge_stream(setup, stream)[rule.id];
}

BOOST_AUTO_TEST_CASE(each_rule_accepts_one_witness_and_rejects_the_other_at_the_right_byte) {
  for (const checks::Rule& rule : checks::catalogue()) {
    if (rule.id.starts_with("timeline.")) {
      continue;
    }
    BOOST_TEST_CONTEXT(rule.id) {
      const checks::Witness witness = rule.witness();
      BOOST_TEST(name_of(judge_witness(rule, witness, witness.passes, witness.job).outcome) == "pass");
      const checks::Case rejected = judge_witness(
          rule, witness, witness.fails, witness.failing_job.empty() ? witness.job : witness.failing_job);
      BOOST_TEST_REQUIRE(name_of(rejected.outcome) == "failure");
      const std::optional<checks::StreamPlace>& place = rejected.findings.kept.at(0).place;
      BOOST_TEST((place ? place->offset : -1) == witness.fails_at.value_or(-1));
    }
  }
}

BOOST_AUTO_TEST_CASE(each_timeline_rule_accepts_one_witness_and_rejects_the_other_at_the_right_moment) {
  for (const checks::TimelineRule& each : checks::timeline_rules()) {
    BOOST_TEST_CONTEXT(each.rule.id) {
      const checks::TimelineWitness witness = each.witness();
      BOOST_TEST(each.check(witness.passes).count == 0);
      BOOST_TEST(each.check(witness.fails).kept.at(0).place->offset == witness.fails_at);
    }
  }
}

BOOST_AUTO_TEST_CASE(no_two_rules_share_an_id) {
  std::set<std::string_view> ids;
  for (const checks::Rule& rule : checks::catalogue()) {
    BOOST_TEST(ids.insert(rule.id).second, rule.id);
  }
}

}  // namespace
}  // namespace gfpulse::tests
