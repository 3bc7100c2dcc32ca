#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "checks/views/page/page.hpp"

// The parts of the page that hold users' text.
namespace gfpulse::views {

// How much of each list a page shows.
struct Detail {
  std::size_t cases = 2048;
  std::size_t findings = 1024;  // Shared among the cases and the warnings.
  std::size_t events = 2048;
  std::size_t job_bytes = 800'000;  // A longer job is shown only at its start and around the findings.
  std::int64_t context_lines = 16;

  Detail halved() const { return {cases / 2, findings / 2, events / 2, job_bytes / 2, context_lines / 2}; }
};

// The verdicts are plain HTML, so they can be read where a CI server forbids scripts.
struct Markup {
  std::string title;
  std::string summary;
  std::string cases;
  std::vector<std::int64_t> lines;  // The lines of the job that it cites, in rising order.
};

Markup markup_of(const checks::Suite& suite, const Detail& detail);

// What the script draws, as JSON that is safe inside a <script> element.
std::string data_of(const Recording& recording, std::string_view job,
                    std::span<const std::int64_t> cited_lines, std::span<const Event> events,
                    const Detail& detail);

}  // namespace gfpulse::views
