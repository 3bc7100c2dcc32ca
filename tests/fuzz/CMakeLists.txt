file(GLOB target_sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(fuzz_targets STATIC ${target_sources})
target_link_libraries(fuzz_targets PUBLIC gfpulse::bench)
target_include_directories(fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
gfpulse_embed(fuzz_targets jobs ../../bench/jobs/[av]*.gcode)

gfpulse_suite(fuzz USES fuzz_targets rapidcheck)
