#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "controller/interface/options.hpp"
#include "feeder/options.hpp"

namespace gfpulse::controller {

// Reads the environment of a controller, real or simulated. An empty variable counts as unset.
class Variables {
 public:
  using Environment = std::map<std::string, std::string, std::less<>>;
  using Text = std::optional<std::string>;

  static constexpr int any_count = std::numeric_limits<int>::max();

  explicit Variables(const Environment& environment) : environment_(environment) {}

  bool on_machine() const { return text("GFSINK").has_value(); }

  Text text(std::string_view name) const;

  // The machine has a default; the null sink has none.
  Text with_default(std::string_view name, const char* machine_default) const;

  // The machine ignores the variable.
  Text for_tests(std::string_view name, Text machine_value = {}) const;

  // Anything but a whole number in range is ignored, with a warning.
  std::optional<int> count(std::string_view name, int lowest, int highest);
  std::optional<int> count_for_tests(std::string_view name, int lowest, int highest);

  std::vector<std::string> warnings;

 private:
  const Environment& environment_;
};

// What the variables say of rates and times.
struct Timing {
  Options controller;
  Duration depth = feeder::Options{}.depth;
  Duration write_stall{};
};

// `configured` is the tick rate of the configuration file.
Timing read_timing(Variables& variables, TickRate configured);

}  // namespace gfpulse::controller
