#pragma once

#include <cstdint>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "corpus.hpp"

namespace gfpulse::tests {

using Refusals = std::map<std::int64_t, int>;  // Error numbers by line.

// A job of the corpus, and what the reference controller made of it.
struct CorpusJob {
  std::filesystem::path path;
  std::size_t lines = 0;
  Refusals refusals;
};

// "-", or entries such as "14:20" and "11-12:35".
inline Refusals listed_refusals(const std::string& column) {
  Refusals refusals;
  std::istringstream entries(column == "-" ? "" : column);
  for (std::string entry; entries >> entry;) {
    const int last = std::stoi(entry.substr(entry.find('-') + 1));
    for (int line = std::stoi(entry); line <= last; ++line) {
      refusals[line] = std::stoi(entry.substr(entry.find(':') + 1));
    }
  }
  return refusals;
}

inline std::vector<CorpusJob> corpus_jobs() {
  std::ifstream table(corpus_path("jobs/expected.tsv"));
  std::string row;
  std::getline(table, row);  // The heading.
  std::vector<CorpusJob> jobs;
  while (std::getline(table, row)) {
    std::istringstream columns(row);
    std::string file;
    std::size_t sent = 0;
    std::size_t accepted = 0;
    std::string errors;
    std::getline(columns >> file >> sent >> accepted >> std::ws, errors, '\t');
    jobs.push_back({corpus_path("jobs/" + file), sent, listed_refusals(errors)});
  }
  return jobs;
}

}  // namespace gfpulse::tests
