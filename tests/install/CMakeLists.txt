gfpulse_suite(install USES gfpulse::posix LABELS wallclock)
add_dependencies(test_install gfcontroller gfpulse)
target_compile_definitions(test_install PRIVATE CONSUMER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/consumer"
                                                CONSUMER_FLAGS="${CMAKE_CXX_FLAGS}")
