#include "bench/cli/run.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "checks/job/rules.hpp"
#include "checks/report/text.hpp"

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
  Machine machine = load_machine(options.judging.machine);
  const std::string job = load_job(options.files.job);
  checks::Setup& setup = machine.setup;
  setup.job = job;
  setup.strict = options.judging.strict;

  checks::Judge judge(setup);
  pictures.begin(setup);
  Rendering rendering = render_job(options.files, machine, job, [&](pulse::Bytes bytes) {
    judge.feed(bytes);
    pictures.feed(bytes);
  });

  checks::Suite suite = suite_of(judge.finish(), setup);
  merge_refusals(std::move(rendering.refused), suite.cases);
  suite.cases.push_back(reaches_end.judged(rendering.cut_short ? checks::Findings::of(*rendering.cut_short)
                                                               : checks::Findings{}));
  suite.notes.insert(suite.notes.begin(), note("duration", checks::spoken_duration(rendering.seconds)));
  suite.figures.push_back({"duration_seconds", rendering.seconds});
  return suite;
}

}  // namespace

int run(const RunOptions& options) {
  if (options.files.dump == "-") {
    throw std::runtime_error(
        "the verdict goes to standard output; to send the stream there, use gfpulse render");
  }
  return publish_judged({.subject = options.files.job, .other_output = options.files.dump}, options.judging,
                        [&](Pictures& pictures) { return run_and_judge(options, pictures); });
}

}  // namespace gfpulse::cli
