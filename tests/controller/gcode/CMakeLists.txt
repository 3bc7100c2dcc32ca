gfpulse_suite(gcode USES gfpulse::gcode rapidcheck)
target_compile_definitions(test_gcode PRIVATE GFPULSE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
