gfpulse_suite(live USES gfpulse::posix gfpulse::pulse fmt::fmt LABELS wallclock)
add_dependencies(test_live gfcontroller gfpulse)
