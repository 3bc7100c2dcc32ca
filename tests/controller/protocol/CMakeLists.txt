gfpulse_suite(protocol USES gfpulse::controller)
