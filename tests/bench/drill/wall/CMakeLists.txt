gfpulse_suite(drill_wall USES gfpulse::bench LABELS wallclock)
