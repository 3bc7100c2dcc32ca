gfpulse_suite(posix USES gfpulse::posix LABELS wallclock)
