#include "bench/cli/reporting.hpp"

#include <unistd.h>

#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "checks/report/text.hpp"
#include "checks/report/verdict.hpp"
#include "checks/report/writers.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::cli {
namespace {

using checks::Suite;

int reports_on_output(const ReportOptions& options) {
  return (options.tap ? 1 : 0) + (options.json == "-" ? 1 : 0) + (options.junit == "-" ? 1 : 0);
}

void write_report(const std::string& path, std::string_view text) {
  if (path == "-") {
    print(text);
  } else {
    posix::replace_file(path, text);
  }
}

// The reports for programs.
void write_reports(std::span<const Suite> suites, const ReportOptions& options) {
  if (!options.junit.empty()) {
    write_report(options.junit, checks::junit_report(suites));
  }
  if (!options.json.empty()) {
    write_report(options.json, checks::json_report(suites));
  }
  if (options.tap) {
    print(checks::tap_report(suites));
  }
}

Suite suite_of_error(std::string id, std::string name, std::string type, std::string message) {
  return {std::move(id),
          {{"setup", std::move(name), checks::Outcome::error, std::move(type), std::move(message)}}};
}

}  // namespace

void print(std::string_view text) { posix::write_all(STDOUT_FILENO, text, "standard output"); }

void complain(std::string_view message) {
  std::fprintf(stderr, "gfpulse: %s\n", checks::printable(message).c_str());
}

void validate(const ReportOptions& options) {
  if (reports_on_output(options) > 1) {
    throw std::runtime_error("only one of --tap, --json - and --junit - can have standard output");
  }
}

int publish(std::span<const Suite> suites, const ReportOptions& options) {
  validate(options);

  // A reader of JUnit or TAP would show a run that evaluated nothing as green.
  std::vector<Suite> with_error;
  const checks::Counts counts = checks::count(suites);
  if (counts.total() == counts.skipped) {
    with_error.assign(suites.begin(), suites.end());
    with_error.push_back(
        suite_of_error("gfpulse", "something is evaluated", "nothing-evaluated", "nothing was evaluated"));
    suites = with_error;
  }

  write_reports(suites, options);
  if (reports_on_output(options) == 0) {
    const bool colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    print(checks::terminal_report(suites, {colour, options.every_case}));
  }
  return static_cast<int>(counts.verdict());
}

int publish_attempt(const std::string& id, const ReportOptions& options, const std::function<Suite()>& judge,
                    const std::function<void(const Suite&)>& draw) {
  validate(options);
  const auto start = std::chrono::steady_clock::now();
  Suite suite;
  try {
    suite = judge();
  } catch (const std::exception& error) {
    complain(error.what());
    suite = suite_of_error(id, "the files can be used", "unusable-file", error.what());
    write_reports({&suite, 1}, options);
    draw(suite);
    return static_cast<int>(checks::Verdict::no_result);
  }
  suite.id = id;
  suite.seconds = to_seconds(std::chrono::steady_clock::now() - start);
  const int status = publish({&suite, 1}, options);
  draw(suite);
  return status;
}

}  // namespace gfpulse::cli
