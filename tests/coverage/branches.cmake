# Counts the branches of the feeder and the armed window. Neither throws, and without exceptions and
# optimisation gcov sees the branches of the source and no others.
file(GLOB counted CONFIGURE_DEPENDS feeder/*.cpp controller/safety/*.cpp)
set_source_files_properties(
  ${counted} TARGET_DIRECTORY gfpulse_feeder gfpulse_controller
  PROPERTIES COMPILE_OPTIONS "-O0;-fno-exceptions;--coverage;-fprofile-update=atomic")
target_link_libraries(gfpulse_feeder PUBLIC gcov)
