#include <boost/test/unit_test.hpp>

#include "bench/sim/sender.hpp"
#include "checks/job_runs/random_jobs.hpp"
#include "checks/judged_run.hpp"
#include "checks/verdicts.hpp"
#include "property.hpp"

namespace gfpulse::tests {
namespace {

using std::chrono::microseconds;

// A realtime byte, so long after the one before.
using Meddling = std::pair<int, char>;

rc::Gen<std::vector<std::string>> any_stanzas() {
  return rc::gen::scale(0.15, rc::gen::container<std::vector<std::string>>(any_stanza()));
}

rc::Gen<std::vector<Meddling>> any_meddling() {
  const auto wait_us = rc::gen::resize(
      rc::kNominalSize, rc::gen::oneOf(rc::gen::inRange(0, 20'000), rc::gen::inRange(0, 400'000)));
  // Hold and resume, a tenth more and less feed, half the rapid rate, and a tenth more and less power.
  const auto byte = rc::gen::element('!', '!', '~', '~', '~', '\x91', '\x92', '\x96', '\x9A', '\x9B');
  return rc::gen::scale(0.08, rc::gen::container<std::vector<Meddling>>(rc::gen::pair(wait_us, byte)));
}

checks::History history_of(const std::vector<Meddling>& meddling) {
  const auto times = [&](char byte) {
    return static_cast<int>(std::ranges::count(meddling, byte, &Meddling::second));
  };
  return {.feed = {1 - 0.1 * times('\x92'), 1 + 0.1 * times('\x91')},
          .rapid = {times('\x96') > 0 ? 0.5 : 1, 1},
          .power = {1 - 0.1 * times('\x9B'), 1 + 0.1 * times('\x9A')},
          .holds = times('!')};
}

// Sends a job as fast as the controller takes it, while an operator meddles.
class MeddledRun final : public sim::Observer {
 public:
  MeddledRun(const std::string& configuration, const checks::Setup& setup)
      : unsent_(*setup.job), judge_(setup) {
    simulator_.set_file(controller::File::config, configuration);
    simulator_.start({.options = {.soft_limits = false}});
    simulator_.connect();
  }

  void on_bytes(pulse::Bytes bytes) override { judge_.feed(bytes); }
  void on_output(std::string_view text) override {
    replies_.read(text, [&](std::string_view reply) {
      unanswered_ -= reply == "ok" ? 1 : 0;
      idle_ = reply.starts_with("<Idle");
    });
  }

  checks::Judgement play(const std::vector<Meddling>& meddling) {
    for (const auto& [wait_us, byte] : meddling) {
      run_for(microseconds(wait_us));
      simulator_.send({&byte, 1});
    }
    while (unanswered_ > 0 || !unsent_.rest().empty() || !idle_ || !simulator_.at_rest()) {
      simulator_.send("~");
      run_for(std::chrono::milliseconds(300));
      simulator_.send("?");
    }
    return judge_.finish();
  }

 private:
  void run_for(Duration duration) {
    for (const Instant end = simulator_.now() + duration; simulator_.now() < end; simulator_.step(end)) {
      while (!unsent_.rest().empty() && simulator_.input_room() > 100) {
        ++unanswered_;
        simulator_.send(std::string(unsent_.next()->text) + '\n');
      }
    }
  }

  text::Lines unsent_;
  checks::Judge judge_;
  sim::LineReader replies_;
  int unanswered_ = 0;
  bool idle_ = false;
  sim::Simulator simulator_{*this};
};

BOOST_AUTO_TEST_CASE(any_job_passes_every_rule) {
  check_property(500, [] {
    const std::string configuration = *any_configuration();
    const std::string job = job_of(*any_stanzas());
    RC_ASSERT(faults_in(judged_run(configuration, job, job)) == "");
  });
}

BOOST_AUTO_TEST_CASE(the_path_is_followed_under_other_rounding_and_other_chords) {
  check_property(500, [] {
    const std::string configuration =
        *rc::gen::element<std::string>("xy_microsteps = 8", "xy_microsteps = 32");
    const std::string job = job_of(*any_stanzas());
    // A fifth of the finer step off the grid, and finer chords.
    const checks::Judgement judgement =
        judged_run(configuration, "$12=0.0012\nG0 X0.0009 Y-0.0009\n" + job, job);
    RC_ASSERT(judgement["job.stays-on-path"].message == "");
    RC_ASSERT(judgement["job.ends-at-last-point"].message == "");
  });
}

BOOST_AUTO_TEST_CASE(any_job_passes_every_rule_under_holds_and_overrides) {
  check_property(500, [] {
    const std::string configuration = *any_configuration();
    const std::string job = job_of(*any_stanzas());
    const std::vector<Meddling> meddling = *any_meddling();
    checks::Setup setup = checks::Setup::of(config::parse_config(configuration).config);
    setup.job = job;
    setup.history = history_of(meddling);
    RC_ASSERT(faults_in(MeddledRun(configuration, setup).play(meddling)) == "");
  });
}

}  // namespace
}  // namespace gfpulse::tests
