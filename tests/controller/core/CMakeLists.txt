gfpulse_suite(core USES gfpulse::controller)
