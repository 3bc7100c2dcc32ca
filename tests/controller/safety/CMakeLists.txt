gfpulse_suite(safety USES gfpulse::controller)
