#pragma once

#include <string_view>

#include "bench/drill/target.hpp"

namespace gfpulse::drill {

bool is_unset(const Variables& variables, std::string_view name);

// What the host makes of these variables. A value out of range leaves the default.
sim::Launch launch_for(const Variables& variables);

}  // namespace gfpulse::drill
