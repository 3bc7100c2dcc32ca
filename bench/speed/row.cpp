#include "bench/speed/row.hpp"

#include <fmt/core.h>

namespace gfpulse::speed {
namespace {

double rounded(double value) { return std::stod(fmt::format("{:.3g}", value)); }

std::string lead_over_peer(const Row& row) {
  if (!row.peer || *row.peer == 0 || row.ours == 0) {
    return "";
  }
  return figure(row.target.better == Better::lower ? *row.peer / row.ours : row.ours / *row.peer) + "x";
}

std::string target_in_words(const Row& row) {
  const std::string bound = fmt::format(
      "{} {} {}", row.target.better == Better::lower ? "at most" : "at least", figure(row.bound()), row.unit);
  return row.peer && row.target.lead ? fmt::format("{}x: {}", figure(*row.target.lead), bound) : bound;
}

}  // namespace

double Row::bound() const {
  if (!peer || !target.lead) {
    return target.bound;
  }
  return target.better == Better::lower ? *peer / *target.lead : *peer * *target.lead;
}

bool Row::met() const {
  return target.better == Better::lower ? rounded(ours) <= rounded(bound())
                                        : rounded(ours) >= rounded(bound());
}

std::string figure(double value) { return fmt::format("{}", rounded(value)); }

std::string line_of(const Row& row) {
  const std::string beside =
      row.peer ? fmt::format("{} {} {}", row.peer_name, figure(*row.peer), row.unit) : "";
  return fmt::format("| {} | {} {} | {} | {} | {} | {} |\n", row.work, figure(row.ours), row.unit, beside,
                     lead_over_peer(row), target_in_words(row), row.met() ? "met" : "**missed**");
}

}  // namespace gfpulse::speed
