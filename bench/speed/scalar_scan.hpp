#pragma once

#include <filesystem>
#include <string>

namespace gfpulse::speed {

// The yardstick for `gfpulse check`: a few of its figures, taken from a raw dump a byte at a time.
std::string scalar_scan(const std::filesystem::path& dump);

}  // namespace gfpulse::speed
