gfpulse_suite(sim USES gfpulse::sim)
