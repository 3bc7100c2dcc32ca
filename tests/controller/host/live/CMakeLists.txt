gfpulse_suite(live USES test_rig LABELS wallclock)
