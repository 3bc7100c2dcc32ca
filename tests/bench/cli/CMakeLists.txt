gfpulse_suite(cli USES gfpulse::posix nlohmann_json::nlohmann_json LABELS wallclock)
target_compile_definitions(test_cli PRIVATE MANUAL="${PROJECT_SOURCE_DIR}/docs")
