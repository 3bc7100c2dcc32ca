#include "bench/drill/phrases/vocabulary.hpp"

#include <fmt/core.h>

namespace gfpulse::drill {
namespace {

template <class Row>
std::vector<const Row*> rows_of(std::initializer_list<std::span<const Row>> tables) {
  std::vector<const Row*> rows;
  for (const std::span<const Row> table : tables) {
    for (const Row& row : table) {
      rows.push_back(&row);
    }
  }
  return rows;
}

}  // namespace

std::vector<const Step*> all_steps() { return rows_of({machine_steps(), sender_steps()}); }

std::vector<const Condition*> all_conditions() {
  return rows_of({status_conditions(), event_conditions(), ground_conditions(), stream_conditions()});
}

Observation measured(double value, Range range) {
  return {range.contains(value), fmt::format("it is {:.7g}", value)};
}

}  // namespace gfpulse::drill
