gfpulse_suite(dump USES gfpulse::checks gfpulse::posix z)
