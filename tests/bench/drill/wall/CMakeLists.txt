gfpulse_suite(drill_wall USES gfpulse::bench LABELS wallclock)
target_include_directories(test_drill_wall SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
