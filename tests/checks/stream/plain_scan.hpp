#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "checks/setup.hpp"
#include "checks/stream/figures.hpp"

namespace gfpulse::tests {

struct PlainScan {
  checks::StreamFigures figures;
  std::map<std::string_view, std::vector<checks::StreamPlace>> faults;  // By rule id.
};

// The stream rules as they are worded, byte by byte and with the whole stream at hand.
PlainScan plain_scan(const checks::Setup& setup, pulse::Bytes stream);

}  // namespace gfpulse::tests
