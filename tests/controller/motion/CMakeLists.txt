gfpulse_suite(motion USES gfpulse::controller rapidcheck)
