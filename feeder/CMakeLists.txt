gfpulse_library(feeder USES gfpulse::sink)
