gfpulse_suite(drill USES gfpulse::bench)
target_compile_definitions(test_drill PRIVATE DRILL_MANUAL="${PROJECT_SOURCE_DIR}/docs/drills.md")
target_compile_definitions(test_drill PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
