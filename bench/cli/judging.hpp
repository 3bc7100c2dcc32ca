#pragma once

#include <array>
#include <string>

#include "bench/cli/inputs.hpp"
#include "bench/cli/pictures.hpp"
#include "bench/cli/reporting.hpp"
#include "checks/judge.hpp"

// What `run` and `check` have in common.
namespace gfpulse::cli {

struct JudgeOptions {
  std::string conf;
  std::array<double, 2> start_mm{};
  bool strict = false;
  ReportOptions reports;
  PictureOptions pictures;
};

checks::Setup setup_of(const JudgeOptions& options, const Configuration& configuration);

// The file's name without its folder, which a CI dashboard would take for part of a test's name.
std::string suite_id(const std::string& path);

// A note in two columns.
std::string note(std::string_view label, std::string_view text);

// The cases and warnings, with the stream's and the job's figures for a person and for a program.
checks::Suite suite_of(checks::Judgement judgement, const checks::Setup& setup);

}  // namespace gfpulse::cli
