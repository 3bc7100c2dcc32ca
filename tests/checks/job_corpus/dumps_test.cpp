#include <boost/test/unit_test.hpp>
#include <string>

#include "checks/dump/dump_reader.hpp"
#include "checks/verdicts.hpp"
#include "controller/host/posix/files.hpp"
#include "corpus.hpp"

namespace gfpulse::tests {
namespace {

// A stream of the reference controller, with the job and the configuration that made it.
struct Reference {
  explicit Reference(const std::string& name)
      : stem("dumps/" + name),
        job(posix::read_file(corpus_path(stem + ".gcode"))),
        config(config::parse_config(posix::read_file(corpus_path(stem + ".conf"))).config) {}

  Reference& edit(std::string_view from, std::string_view to) {
    job.replace(job.find(from), from.size(), to);
    return *this;
  }

  checks::Judgement judge() const {
    checks::Setup setup = checks::Setup::of(config);
    setup.job = job;
    checks::Judge judge(setup);
    checks::DumpReader dump(corpus_path(stem + ".bin.gz"));
    for (pulse::Bytes piece = dump.next(); !piece.empty(); piece = dump.next()) {
      judge.feed(piece);
    }
    return judge.finish();
  }

  std::string stem;
  std::string job;
  config::Config config;
};

constexpr std::array good_dumps{"m3-vector-analog", "m4-arcs-analog", "raster-gray-analog",
                                "raster-gray-density", "hold-resume-m4-density"};

struct Edit {
  const char* dump;
  const char* from;
  const char* to;
  const char* rule;
  std::int64_t line;
};

void expect_failures(std::initializer_list<Edit> edits) {
  for (const Edit& edit : edits) {
    const checks::Judgement judgement = Reference(edit.dump).edit(edit.from, edit.to).judge();
    BOOST_TEST_CONTEXT(edit.dump << " with " << edit.to << '\n' << faults_in(judgement)) {
      BOOST_TEST(failing_line(judgement, edit.rule) == edit.line);
      BOOST_TEST(outcome_of(judgement, "job.matches-setup") == "pass");
    }
  }
}

BOOST_AUTO_TEST_CASE(each_good_dump_passes_against_its_job) {
  for (const char* name : good_dumps) {
    const checks::Judgement judgement = Reference(name).judge();
    BOOST_TEST(judgement.passed(), name << ": " << faults_in(judgement));
    BOOST_TEST(judgement.warnings.empty());
  }
}

BOOST_AUTO_TEST_CASE(each_fault_dump_fails_at_its_line) {
  BOOST_TEST(failing_line(Reference("fault-m5-rapid-lit-density").judge(), "job.fire-only-in-cuts") == 5);
  BOOST_TEST(failing_line(Reference("fault-hold-resume-m3-analog").judge(), "job.cuts-lit") == 4);
  const checks::Judgement stall = Reference("fault-stall-burst-density").judge();
  BOOST_TEST(failing_line(stall, "stream.no-lit-rest") == 3);
  BOOST_TEST(failing_line(stall, "job.within-feed") == 3);
}

BOOST_AUTO_TEST_CASE(one_halved_s_is_caught) {
  constexpr const char* rule = "job.power-as-commanded";
  expect_failures({{"m3-vector-analog", "S250", "S125", rule, 10},
                   {"m4-arcs-analog", "S500", "S250", rule, 6},
                   {"raster-gray-analog", "S100\n", "S50\n", rule, 9},
                   {"raster-gray-density", "S300", "S150", rule, 17},
                   {"hold-resume-m4-density", "S700", "S350", rule, 4}});
}

BOOST_AUTO_TEST_CASE(one_cut_made_a_rapid_is_caught) {
  constexpr const char* rule = "job.fire-only-in-cuts";
  expect_failures({{"m3-vector-analog", "G1 Y15", "G0 Y15", rule, 5},
                   {"m4-arcs-analog", "G1 Y15", "G0 Y15", rule, 8},
                   {"raster-gray-analog", "G1 X0.3 S50\n", "G0 X0.3 S50\n", rule, 7},
                   {"raster-gray-density", "G1 X0.3 S25\n", "G0 X0.3 S25\n", rule, 6},
                   {"hold-resume-m4-density", "G1 X45", "G0 X45", rule, 4}});
}

BOOST_AUTO_TEST_CASE(one_point_moved_by_a_fifth_of_a_millimetre_is_caught) {
  constexpr const char* rule = "job.stays-on-path";
  expect_failures({{"m3-vector-analog", "G1 X20", "G1 X20.2", rule, 4},
                   {"m3-vector-analog", "G1 X20", "G1 X19.8", rule, 4},
                   {"m3-vector-analog", "X35 Y15", "X35 Y15.2", rule, 9},
                   {"m4-arcs-analog", "G1 Y5", "G1 Y5.2", rule, 10},
                   {"m4-arcs-analog", "I6", "I6.2", rule, 4},
                   {"raster-gray-analog", "G1 Y0.3", "G1 Y0.5", rule, 47},
                   {"raster-gray-density", "X0.3 S450\nG1 X0.3", "X0.5 S450\nG1 X0.1", "job.cuts-lit", 23},
                   {"hold-resume-m4-density", "X45", "X44.8", rule, 4},
                   {"hold-resume-m4-density", "X45", "X45.2", "job.ends-at-last-point", 4}});
}

BOOST_AUTO_TEST_CASE(a_row_shifted_by_a_pixel_is_caught) {
  for (const char* name : {"raster-gray-analog", "raster-gray-density"}) {
    Reference shifted(name);
    shifted.edit("G1 X3 S0\nG1 Y", "G1 X2.7 S0\nG1 Y").edit("G1 X3 S0", "G1 X3.3 S0");
    BOOST_TEST(failing_line(shifted.judge(), "job.fire-only-in-cuts") == 5);
    BOOST_TEST(outcome_of(shifted.judge(), "job.power-as-commanded") == "failure");
  }
}

BOOST_AUTO_TEST_CASE(a_wrong_setting_is_named_in_place_of_the_violations) {
  const auto expect_only = [](const Reference& reference, std::string_view words) {
    const checks::Judgement judgement = reference.judge();
    BOOST_TEST_CONTEXT(reference.stem << '\n' << faults_in(judgement)) {
      BOOST_TEST(mentions(judgement, "job.matches-setup", words));
      BOOST_TEST(checks::count(judgement.cases).failures == 1);
    }
  };
  for (const char* name : good_dumps) {
    for (const int microsteps : {16, 32}) {
      Reference finer(name);
      finer.config.microsteps = microsteps;
      expect_only(finer, "xy_microsteps = 8");
    }
    Reference other(name);
    config::PowerModel& model = other.config.laser.model;
    model = model == config::PowerModel::analog ? config::PowerModel::density : config::PowerModel::analog;
    expect_only(other, "laser_power_model");
  }
}

BOOST_AUTO_TEST_CASE(another_job_is_named) {
  for (const char* name : {"m3-vector-analog", "raster-gray-density", "hold-resume-m4-density"}) {
    Reference mixed(name);
    mixed.job = Reference("m4-arcs-analog").job;
    BOOST_TEST(mentions(mixed.judge(), "job.matches-setup", "another job"), name);
  }
}

}  // namespace
}  // namespace gfpulse::tests
