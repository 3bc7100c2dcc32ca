#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gfpulse::speed {

enum class Better { lower, higher };

struct Target {
  Better better;
  double bound;
  // If the peer was measured, the bound is instead to be this many times as good as the peer.
  std::optional<double> lead;
};

inline Target at_most(double bound, std::optional<double> lead = {}) { return {Better::lower, bound, lead}; }
inline Target at_least(double bound, std::optional<double> lead = {}) {
  return {Better::higher, bound, lead};
}

// One measurement of the benchmark. Figures count, and are printed, to three significant digits.
struct Row {
  std::string work;
  std::string unit;
  Target target;
  double ours = 0;
  std::optional<double> peer;
  std::string peer_name;

  double bound() const;
  bool met() const;
};

std::string figure(double value);

// The rows are printed as a Markdown table.
inline constexpr std::string_view row_heading =
    "| Work | gfpulse | Beside | Lead | Target | |\n|---|--:|---|--:|---|---|\n";
std::string line_of(const Row& row);

}  // namespace gfpulse::speed
