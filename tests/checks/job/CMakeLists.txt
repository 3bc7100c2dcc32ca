gfpulse_suite(job USES gfpulse::checks)
