#include "bench/cli/reporting.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <span>
#include <stdexcept>

#include "bench/cli/outputs.hpp"
#include "checks/report/verdict.hpp"
#include "checks/report/writers.hpp"

namespace gfpulse::cli {
namespace {

using checks::Suite;
using checks::Verdict;

int reports_on_output(const ReportOptions& options) {
  return (options.tap ? 1 : 0) + (options.json == "-" ? 1 : 0) + (options.junit == "-" ? 1 : 0);
}

Suite suite_of_error(std::string id, std::string name, std::string type, std::string message) {
  return {std::move(id),
          {{"setup", std::move(name), checks::Outcome::error, std::move(type), std::move(message)}}};
}

// One that cannot be written is complained of, and does not keep the others from being replaced. Returns
// whether all were written.
bool write_reports(std::span<const Suite> suites, const ReportOptions& options, const Draw& draw) {
  bool all_written = true;
  const auto attempt = [&](const auto& write) {
    try {
      write();
    } catch (const std::exception& error) {
      complain(error.what());
      all_written = false;
    }
  };
  if (draw) {
    attempt([&] { draw(suites.front()); });
  }
  if (!options.junit.empty()) {
    attempt([&] { write_output(options.junit, checks::junit_report(suites)); });
  }
  if (!options.json.empty()) {
    attempt([&] { write_output(options.json, checks::json_report(suites)); });
  }
  if (options.tap) {
    attempt([&] { print(checks::tap_report(suites)); });
  }
  return all_written;
}

Verdict publish(std::vector<Suite> suites, const ReportOptions& options, const Draw& draw) {
  // A reader of JUnit or TAP would show a run that evaluated nothing as green.
  const checks::Counts counts = checks::count(suites);
  if (counts.total() == counts.skipped) {
    suites.push_back(
        suite_of_error("gfpulse", "something is evaluated", "nothing-evaluated", "nothing was evaluated"));
  }

  const bool all_written = write_reports(suites, options, draw);
  if (reports_on_output(options) == 0) {
    const bool colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    print(checks::terminal_report(suites, {colour, options.every_case}));
  }
  return all_written ? counts.verdict() : Verdict::no_result;
}

}  // namespace

std::string note(std::string_view label, std::string_view text) {
  return fmt::format("{:12} {}", label, text);
}

int publish_suites(const std::string& id, const ReportOptions& options,
                   const std::function<std::vector<Suite>()>& judge, const Draw& draw) {
  if (reports_on_output(options) > 1) {
    throw std::runtime_error("only one of --tap, --json - and --junit - can have standard output");
  }
  std::vector<Suite> suites;
  try {
    suites = judge();
  } catch (const std::exception& error) {
    complain(error.what());
    suites = {suite_of_error(id, "the files can be used", "unusable-file", error.what())};
    write_reports(suites, options, draw);
    return static_cast<int>(Verdict::no_result);
  }
  return static_cast<int>(publish(std::move(suites), options, draw));
}

int publish_suite(const std::string& id, const ReportOptions& options, const std::function<Suite()>& judge,
                  const Draw& draw) {
  const auto timed_judge = [&] {
    const auto start = std::chrono::steady_clock::now();
    Suite suite = judge();
    suite.id = id;
    suite.seconds = to_seconds(std::chrono::steady_clock::now() - start);
    return std::vector<Suite>{std::move(suite)};
  };
  return publish_suites(id, options, timed_judge, draw);
}

}  // namespace gfpulse::cli
