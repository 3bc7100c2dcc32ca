gfpulse_suite(stream USES gfpulse::checks rapidcheck)
