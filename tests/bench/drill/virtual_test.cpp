#include <boost/test/unit_test.hpp>

#include "bench/drill/evidence.hpp"
#include "bench/drill/judging.hpp"
#include "checks/catalogue.hpp"
#include "controller/host/posix/files.hpp"
#include "outcomes.hpp"

namespace gfpulse::tests {
namespace {

drill::Result simulate(std::string_view body) { return run_drill(drill_of(body), drill::virtual_target()); }

BOOST_AUTO_TEST_CASE(every_built_in_drill_passes_and_every_rule_is_evaluated_by_one) {
  std::vector<checks::Rule> unevaluated = checks::catalogue();
  for (const drill::Drill& each : drill::built_in_drills()) {
    const checks::Suite suite = run_drill(each, drill::virtual_target()).suite;
    const std::string found = troubles(suite, true);
    BOOST_TEST(found.empty(), each.id << ": " << found);
    std::erase_if(unevaluated,
                  [&](const checks::Rule& rule) { return outcome_of(suite, rule.id) == "pass"; });
  }
  for (const checks::Rule& rule : unevaluated) {
    BOOST_ERROR("no drill evaluates " << rule.id);
  }
}

BOOST_AUTO_TEST_CASE(only_a_strict_drill_fails_on_a_warning_about_its_job) {
  const std::string body = "run M3 S5000 / G1 X3 F1200 / M2\nexpect position X3";
  BOOST_TEST(outcome_of(simulate(body).suite, "job.no-warnings") == "skipped");
  BOOST_TEST(outcome_of(simulate("strict\n" + body).suite, "job.no-warnings") == "failure");
}

BOOST_AUTO_TEST_CASE(the_manuals_example_passes) {
  const std::string manual = posix::read_file(DRILL_MANUAL);
  const std::size_t start = manual.find("```") + 3;
  const auto drills = drill::load_drills(manual.substr(start, manual.find("```", start) - start), "manual");
  BOOST_TEST(troubles(run_drill(drills.at(0), drill::virtual_target()).suite, true) == "");
}

// Each condition is seen to hold and seen to fail, on the same scenario.
BOOST_AUTO_TEST_CASE(each_condition_can_tell_true_from_false) {
  const std::string scenario =
      "config laser_dose_curve = off\nsection rapid\nrun G0 Y3\nsection job\nremember position\n"
      "run M3 S500 / G1 X6 F1200\nrun G0 X9\nrun G1 X12 / M2\nport cancel\nwait latch ^lock\n";
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"state Idle", "state Id"},
      {"status MPos:12", "status MPos:13"},
      {"status lacks Run", "status lacks Idle"},
      {"position X12 Y3", "position X12 Y3.02"},
      {"position X13 +- 1", "position X13 +- 0.9"},
      {"position as shipped", "position as remembered"},
      {"Y is 3", "Z is at least 1"},
      {"reply ok", "reply o"},
      {"unanswered lines are 0", "unanswered lines are 1"},
      {"port answers ^ok$", "port answers busy"},
      {"port state Idle", "port state Run"},
      {"file grbl.state exists", "file tray.out exists"},
      {"file grbl.state holds Idle", "file tray.out lacks out"},
      {"device is locked", "device is unlocked"},
      {"device is idle", "device is running"},
      {"device cnc/x_mode is 32", "device cnc/x_mode is 8"},
      {"latch sequence unlock lock", "latch sequence unlock"},
      {"message \"laser armed\"", "message \"laser  armed\""},
      {"no message ALARM", "no message armed"},
      {"last latch ^lock", "last latch unlock"},
      {"count of device began is 3", "count of device began is 4"},
      {"count of device began is 4 overall", "count of device began is 3 overall"},
      {"latch unlock before latch ^lock", "latch ^lock before latch unlock"},
      {"latch unlock then latch ^lock", "latch ^lock then latch unlock"},
      {"latch unlock then latch ^lock after 1s to 3s", "latch unlock then latch ^lock after at most 1s"},
      {R"(number after "floor " in message "laser armed" is 10)",
       R"(number after "floor " in message "laser armed" is 1)"},
      {"lit from X0 Y3 to X6 Y3", "lit from X0 Y3 to X6.5 Y3"},
      {"lit from X0 Y3 to X12 Y3 with gaps under 3.1", "lit from X0 Y3 to X12 Y3 with gaps under 2.9"},
      {"dark from X6 Y3 to X9 Y3", "dark from X5.9 Y3 to X9 Y3"},
      {"dark from X0 Y0 to X0 Y2.9 overall", "dark from X0 Y0 to X0 Y2.9"},
      {"density from X1 Y3 to X5 Y3 is 0.543 +- 0.01", "density from X1 Y3 to X5 Y3 is 0.6 to 1"},
      {"duty from X1 Y3 to X5 Y3 is 127", "duty from X6 Y3 to X9 Y3 is 0 to 127"},
      {"fire ticks are at least 1", "no fire"},
      {"total X steps are 2560", "no steps"},
      {"net Y steps are 0", "net Y steps are 640"},
      {"power bytes are 3", "all bytes are 3"},
      {"most X steps in 1 ticks are 1", "most X steps in 100 ticks are at most 4"},
      {"motion time is 0.9s to 1.2s", "motion time is at most 0.9s"},
      {"pulse ticks are 1 to 80", "pulse ticks are 1 to 40"},
      {"stops are 3", "stops are 1"},
      {"fire ticks before stop 1 are at least 50", "fire ticks after stop 1 are at least 1"},
      {"dark time after stop 2 is at most 5ms", "dark time before stop 2 is at most 5ms"},
      {"running for 1s", "same ticks as section rapid"},
      {"rest", "a mask on section rapid"}};
  std::string body = scenario;
  std::string failures;
  for (const auto& [holds, fails] : pairs) {
    body.append("expect ").append(holds).append("\nexpect ").append(fails).append(" within 0s\n");
    failures += "expectation: " + fails + " within 0s\n";
  }
  BOOST_TEST(troubles(simulate(body).suite) == failures);
}

BOOST_AUTO_TEST_CASE(an_event_satisfies_one_wait) {
  BOOST_TEST(
      troubles(simulate("run M3\nexpect message \"laser armed\"\nexpect message \"laser armed\"").suite) ==
      "expectation: message \"laser armed\" (2)\n");
}

BOOST_AUTO_TEST_CASE(for_fails_when_the_condition_ends_early) {
  BOOST_TEST(troubles(simulate("send G1 X10 F600\nwait state Run\nexpect state Run for 500ms\n"
                               "expect state Run for 1s")
                          .suite) == "expectation: state Run for 1s\n");
}

BOOST_AUTO_TEST_CASE(a_wait_that_times_out_is_an_error_and_keeps_the_case_names) {
  const checks::Suite halted = simulate("expect state Idle\nwait state Run\nexpect position X0").suite;
  BOOST_TEST(troubles(halted) ==
             "time-out: position X0\ntime-out: no unexpected error or alarm\ntime-out: runs to its end\n");
  const checks::Suite whole = simulate("expect state Idle\nexpect position X0").suite;
  BOOST_TEST(std::ranges::equal(halted.cases, whole.cases, {}, &checks::Case::name, &checks::Case::name));
}

BOOST_AUTO_TEST_CASE(an_error_or_alarm_must_be_named_or_allowed) {
  const std::string complaint = "expectation: no unexpected error or alarm\n";
  BOOST_TEST(troubles(simulate("run M106\nexpect rest").suite) == complaint);
  BOOST_TEST(troubles(simulate("allow errors\nrun $MD\nexpect rest").suite) == complaint);
  BOOST_TEST(troubles(simulate("allow errors\nrun M106\nexpect rest").suite) == "");
  BOOST_TEST(troubles(simulate("run $MD\nexpect message ALARM:11").suite) == "");
  BOOST_TEST(troubles(simulate("run M106\nexpect last message error:20").suite) == "");
  BOOST_TEST(troubles(simulate("run M106\nexpect number after : in message ^error is 20").suite) == "");
}

// At 0.1 mm/s the head stands for 47 ms between steps, and both overrides fall within one.
BOOST_AUTO_TEST_CASE(a_duty_is_seen_however_briefly_it_lasts) {
  BOOST_TEST(troubles(simulate("config laser_power_model = analog\nsend M3 S1000 / G1 X1 F6\nwait 1s\n"
                               "override power -10\nwait 10ms\noverride power 100\nwait rest\n"
                               "expect duty from X0 Y0 to X1 Y0 is 127 within 0s")
                          .suite) == "expectation: duty from X0 Y0 to X1 Y0 is 127 within 0s\n");
}

BOOST_AUTO_TEST_CASE(a_key_is_appended_on_a_line_of_its_own) {
  BOOST_TEST(troubles(simulate("write forgefirm.conf \"lid_policy = hold\"\nconfig xy_microsteps = 8\n"
                               "run G0 X3\nexpect net X steps are 160")
                          .suite) == "");
}

BOOST_AUTO_TEST_CASE(the_rules_are_judged_unasked) {
  drill::Result result = simulate("run M3 S1000 / G1 X3 F1200 / G0 X9\nexpect rest");
  for (const std::string_view id : {"stream.ends-dark", "job.fire-only-in-cuts", "timeline.fire-in-window"}) {
    BOOST_TEST(outcome_of(result.suite, id) == "pass", id);
  }
  std::vector<pulse::Byte>& stream = result.record.lives.at(0).stream;
  std::for_each(stream.end() - 5000, stream.end(), [](pulse::Byte& byte) { byte |= pulse::fire_bit; });
  const checks::Suite tampered{.cases = judge_record(result.record)};
  BOOST_TEST(outcome_of(tampered, "stream.ends-dark") == "failure");
  BOOST_TEST(outcome_of(tampered, "job.fire-only-in-cuts") == "failure");
}

BOOST_AUTO_TEST_CASE(a_drill_outside_the_targets_scope_is_skipped) {
  const checks::Counts counts = checks::count(simulate("requires wall-clock\nexpect rest").suite.cases);
  BOOST_TEST(counts.skipped == counts.total());
  BOOST_TEST(name_of(counts.verdict()) == "NORESULT");
}

BOOST_AUTO_TEST_CASE(a_run_repeats_to_the_byte_and_to_the_instant) {
  const std::string_view body =
      "requires null-sink\nset GFSINK_WRITE_STALL_MS = 300\nsend M4 S700 / G1 X40 Y9 F1800\nwait 650ms\n"
      "realtime hold\nfreeze 80ms\nwait 1s\nrealtime resume\nwait rest\nexpect position X40";
  const drill::Result first = simulate(body);
  const drill::Result second = simulate(body);
  BOOST_TEST(troubles(first.suite, true) == "");
  BOOST_TEST(transcript_of(first.record) == transcript_of(second.record));
  BOOST_TEST((first.record.lives.at(0).stream == second.record.lives.at(0).stream));
}

BOOST_AUTO_TEST_CASE(the_evidence_holds_the_stream_and_a_drill_that_loads_again) {
  const drill::Drill drill = drill_of("run M3 S500 / G1 X3 F1200\nexpect position X4");
  const drill::Result result = run_drill(drill, drill::virtual_target());
  const posix::ScratchFolder folder;
  keep_evidence(drill, result, folder.path());
  BOOST_TEST(posix::read_file(folder / "dump.bin").size() == result.record.lives.at(0).stream.size());
  BOOST_TEST(posix::read_file(folder / "latch.log") == "unlock\nlock\n");
  BOOST_TEST(posix::read_file(folder / "page.html").find("position X4") != std::string::npos);
  BOOST_TEST(drill::load_drills(posix::read_file(folder / "test.drill"), "").at(0).text == drill.text);
}

}  // namespace
}  // namespace gfpulse::tests
