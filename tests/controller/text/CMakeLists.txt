gfpulse_suite(text USES gfpulse::text)
