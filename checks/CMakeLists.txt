gfpulse_library(checks USES gfpulse::pulse gfpulse::config gfpulse::gcode)
