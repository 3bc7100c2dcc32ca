gfpulse_suite(catalogue USES gfpulse::checks)
