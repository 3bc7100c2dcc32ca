#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Each target gives any bytes to a reader, and throws if one of that reader's promises is broken.
namespace gfpulse::fuzz {

inline void require(bool holds, const char* promise) {
  if (!holds) {
    throw std::logic_error(promise);
  }
}

void try_gcode(std::string_view input);
void try_input_buffer(std::string_view input);
void try_protocol(std::string_view input);
void try_port(std::string_view input);
void try_drill(std::string_view input);
void try_config(std::string_view input);
void try_store(std::string_view input);
void try_puls(std::string_view input);
void try_verdict(std::string_view input);

// Sound inputs to start from, most of them out of the drills and the sample jobs.
using Texts = std::vector<std::string>;
Texts sender_seeds();
Texts port_seeds();
Texts drill_seeds();
Texts config_seeds();
Texts store_seeds();
Texts puls_seeds();
Texts verdict_seeds();

// The short words of the seeds, and some that readers are known to trip on.
Texts dictionary_of(const Texts& seeds);

struct Target {
  std::string_view name;
  void (*try_input)(std::string_view);
  Texts (*seeds)();
};

inline constexpr auto all_targets = std::to_array<Target>({
    {"gcode", try_gcode, sender_seeds},
    {"input", try_input_buffer, sender_seeds},
    {"protocol", try_protocol, sender_seeds},
    {"port", try_port, port_seeds},
    {"drill", try_drill, drill_seeds},
    {"config", try_config, config_seeds},
    {"store", try_store, store_seeds},
    {"puls", try_puls, puls_seeds},
    {"verdict", try_verdict, verdict_seeds},
});

}  // namespace gfpulse::fuzz
