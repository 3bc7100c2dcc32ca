#pragma once

#include <functional>
#include <string>

#include "bench/cli/inputs.hpp"
#include "bench/cli/pictures.hpp"
#include "bench/cli/reporting.hpp"
#include "checks/judge.hpp"

// What `run` and `check` have in common.
namespace gfpulse::cli {

struct JudgeOptions {
  MachineOptions machine;
  bool strict = false;
  ReportOptions reports;
  PictureOptions pictures;
};

// The files of a command, besides those of its JudgeOptions. A path may be empty.
struct JudgedFiles {
  std::string subject;  // The job or the dump that the suite is named after.
  std::string other_input;
  std::string other_output;
};

// Publishes the suite that `judge` makes and the pictures that it feeds, and returns the exit status.
int publish_judged(const JudgedFiles& files, const JudgeOptions& options,
                   const std::function<checks::Suite(Pictures&)>& judge);

// The cases and warnings, with the stream's and the job's figures for a person and for a program.
checks::Suite suite_of(checks::Judgement judgement, const checks::Setup& setup);

}  // namespace gfpulse::cli
