gfpulse_suite(host USES gfpulse::host)
