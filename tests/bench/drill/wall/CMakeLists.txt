gfpulse_suite(drill_wall USES gfpulse::bench gfpulse::host LABELS wallclock)
