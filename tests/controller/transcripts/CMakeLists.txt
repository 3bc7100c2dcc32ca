gfpulse_suite(transcripts USES test_rig gfpulse::controller LABELS corpus)
