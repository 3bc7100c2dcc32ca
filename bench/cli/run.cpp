#include "bench/cli/run.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "checks/job/rules.hpp"
#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"

namespace gfpulse::cli {
namespace {

// No stream can witness this, so it is not in the catalogue.
constexpr checks::Rule reaches_end{.id = "run.reaches-end"};

// The checks explain a refusal more exactly, but it is the controller that decides, and it keeps more of
// them.
void merge_refusals(checks::Findings by_controller, std::vector<checks::Case>& cases) {
  checks::Case& accepted = *std::ranges::find(cases, checks::job::lines_accepted.id, &checks::Case::name);
  std::map<std::int64_t, checks::Finding> by_line;
  for (checks::Findings* findings : {&accepted.findings, &by_controller}) {
    for (checks::Finding& finding : findings->kept) {
      const std::int64_t line = finding.line->number;
      by_line.try_emplace(line, std::move(finding));
    }
  }
  checks::Findings merged{
      .count = std::max<std::int64_t>({accepted.findings.count, by_controller.count, std::ssize(by_line)})};
  for (auto& [line, finding] : by_line) {
    merged.kept.push_back(std::move(finding));
  }
  accepted = checks::job::lines_accepted.judged(std::move(merged));
}

checks::Suite run_and_judge(const RunOptions& options, Pictures& pictures) {
  const Configuration configuration = load_configuration(options.judging.conf);
  const std::string job = load_job(options.files.job);
  checks::Setup setup = setup_of(options.judging, configuration);
  setup.job = job;

  checks::Judge judge(setup);
  pictures.begin(setup);
  Rendering rendering = render_job(options.files, configuration, setup, [&](pulse::Bytes bytes) {
    judge.feed(bytes);
    pictures.feed(bytes);
  });

  checks::Suite suite = suite_of(judge.finish(), setup);
  merge_refusals(std::move(rendering.refused), suite.cases);
  suite.cases.push_back(reaches_end.judged(rendering.cut_short ? checks::Findings{{*rendering.cut_short}, 1}
                                                               : checks::Findings{}));
  suite.notes.insert(suite.notes.begin(), note("duration", checks::spoken_duration(rendering.seconds)));
  suite.figures.push_back({"duration_seconds", rendering.seconds});
  return suite;
}

}  // namespace

int run(const RunOptions& options) {
  const JudgeOptions& judging = options.judging;
  if (options.files.dump == "-") {
    throw std::runtime_error(
        "the verdict goes to standard output; to send the stream there, use gfpulse render");
  }
  require_apart({options.files.job, judging.conf},
                {options.files.dump, judging.reports.json, judging.reports.junit, judging.pictures.html,
                 judging.pictures.png});
  Pictures pictures(judging.pictures);
  return publish_attempt(
      suite_id(options.files.job), judging.reports, [&] { return run_and_judge(options, pictures); },
      [&](const checks::Suite& suite) { pictures.write(suite); });
}

int render(const RenderOptions& options) {
  if (options.files.dump == "-" && isatty(STDOUT_FILENO) != 0) {
    throw std::runtime_error("pulse bytes are not written to a terminal; name a file or use a pipe");
  }
  require_apart({options.files.job, options.conf}, {options.files.dump});
  const Configuration configuration = load_configuration(options.conf);
  const std::string job = load_job(options.files.job);
  checks::Setup setup = setup_of({.start_mm = options.start_mm}, configuration);
  setup.job = job;

  const Rendering rendering = render_job(options.files, configuration, setup, [](pulse::Bytes /*bytes*/) {});
  std::vector<std::string> faults = describe(rendering.refused);
  if (rendering.cut_short) {
    faults.push_back(describe(*rendering.cut_short));
  }
  std::ranges::for_each(faults, complain);
  return static_cast<int>(faults.empty() ? checks::Verdict::pass : checks::Verdict::fail);
}

}  // namespace gfpulse::cli
