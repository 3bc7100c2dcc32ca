#pragma once

#include <optional>
#include <string>
#include <vector>

#include "controller/gcode/state.hpp"
#include "controller/interface/options.hpp"
#include "controller/settings/settings.hpp"

// What survives a restart, as versioned text.
namespace gfpulse::settings {

std::string save_store(const Settings& settings, const gcode::Offsets& offsets);

struct LoadedStore {
  gcode::Offsets offsets;

  // Where to save. A file in another format is never overwritten, so there may be nowhere.
  std::optional<controller::File> file = controller::File::store;

  // Something was dropped, such as a startup line that breaks the rule: save at once.
  bool damaged = false;

  // For the log and the first sender.
  std::vector<std::string> warnings;
};

// Reads whichever of File::store and File::store_beside is ours into `settings`, keeping all that is sound.
LoadedStore load_store(const controller::BootFiles& files, Settings& settings);

}  // namespace gfpulse::settings
