gfpulse_suite(settings USES gfpulse::controller)
target_compile_definitions(test_settings PRIVATE GFPULSE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
