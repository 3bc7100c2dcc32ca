#pragma once

#include "controller/settings/settings.hpp"

namespace gfpulse::settings {

inline Settings stock_settings() {
  const config::Mechanics stock;
  return {stock.microsteps, stock.tick_rate};
}

}  // namespace gfpulse::settings
