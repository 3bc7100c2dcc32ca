gfpulse_suite(timeline USES gfpulse::checks)
