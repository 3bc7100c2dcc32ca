find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

gfpulse_library(checks EXCEPT views USES gfpulse::pulse gfpulse::config gfpulse::gcode)
target_link_libraries(gfpulse_checks PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB)

# Highway includes such a file once for each instruction set, so it needs a translation unit of its own.
set_source_files_properties(stream/masks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The checks count bits all the time, and without this flag each count is a library call.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(gfpulse_checks PRIVATE -mpopcnt)
endif()

add_subdirectory(views)
