#pragma once

#include <optional>
#include <string_view>

#include "bench/drill/targets/target.hpp"

// What gfcontroller makes of its variables. A value that is no whole number in range leaves the default.
namespace gfpulse::drill {

bool is_unset(const Variables& variables, std::string_view name);

std::optional<TickRate> tick_rate_in(const Variables& variables);

// `configured` is the tick rate of the configuration file.
sim::Launch launch_for(const Variables& variables, TickRate configured);

}  // namespace gfpulse::drill
