#include "bench/cli/check.hpp"

#include <fmt/core.h>

#include "bench/cli/job_length.hpp"
#include "bench/cli/progress.hpp"
#include "checks/dump/dump_reader.hpp"

namespace gfpulse::cli {
namespace {

checks::Judgement judge_dump(checks::DumpReader& dump, const checks::Setup& setup, Pictures& pictures) {
  checks::Judge judge(setup);
  pictures.begin(setup);
  Progress progress("checking");
  std::uint64_t bytes_read = 0;
  for (pulse::Bytes piece = dump.next(); !piece.empty(); piece = dump.next()) {
    judge.feed(piece);
    pictures.feed(piece);
    bytes_read += piece.size();
    if (progress.due()) {
      progress.show(dump.fraction_read(), fmt::format("{} MB", bytes_read / 1'000'000));
    }
  }
  return judge.finish();
}

checks::Suite check_dump(const CheckOptions& options, Pictures& pictures) {
  const Machine machine = load_machine(options.judging.machine);
  const std::string job = options.job.empty() ? "" : load_job(options.job);
  checks::DumpReader dump(options.dump);

  checks::Setup setup = dump.adapt(machine.setup);
  setup.strict = options.judging.strict;
  setup.lowest_feed_mm_min = options.lowest_feed_mm_min;
  if (!options.job.empty()) {
    refuse_endless_job(job, options.job, setup);
    setup.job = job;
  }

  checks::Judgement judgement = judge_dump(dump, setup, pictures);
  const std::int64_t pulse_bytes = judgement.figures.bytes;
  checks::Suite suite = suite_of(std::move(judgement), setup);
  if (const auto& header = dump.header()) {
    suite.figures.insert(suite.figures.end(), {{"file_bytes", header->bytes + pulse_bytes},
                                               {"header_bytes", header->bytes},
                                               {"header_tags", header->tags}});
  }
  return suite;
}

}  // namespace

int check(const CheckOptions& options) {
  return publish_judged({.subject = options.dump, .other_input = options.job}, options.judging,
                        [&](Pictures& pictures) { return check_dump(options, pictures); });
}

}  // namespace gfpulse::cli
