gfpulse_suite(config USES gfpulse::config)
