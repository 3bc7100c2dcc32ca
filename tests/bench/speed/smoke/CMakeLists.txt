gfpulse_suite(speed_smoke USES gfpulse::speed LABELS wallclock)
add_dependencies(test_speed_smoke gfcontroller gfpulse gfspeed)
target_compile_definitions(test_speed_smoke PRIVATE MANUAL="${PROJECT_SOURCE_DIR}/docs")
