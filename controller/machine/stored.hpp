#pragma once

#include "controller/machine/machine.hpp"

// Changes that must be on the disk before they are answered `ok`.
namespace gfpulse::machine {

Procedure save_store(Machine& machine);

// Puts a setting that was just written into force, and saves it.
Procedure commit_setting(Machine& machine, int id);

}  // namespace gfpulse::machine
