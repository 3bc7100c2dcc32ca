find_package(Boost REQUIRED COMPONENTS unit_test_framework)

# The suites' own code takes longer to optimise than to run. The libraries under test keep their level.
add_compile_options($<$<CONFIG:Release>:-Og>)

# A program is linked again whenever any source changes, so its age tells built_program if it is current.
set(source_folders sink feeder controller checks bench)
list(TRANSFORM source_folders REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*.?pp" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE product_sources CONFIGURE_DEPENDS ${patterns})
foreach(program gfpulse gfcontroller)
  if(TARGET ${program})
    set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS ${product_sources})
  endif()
endforeach()
list(JOIN product_sources "\n" lines)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/sources.txt CONTENT "@lines@\n" @ONLY)

add_library(test_main OBJECT main.cpp built_program.cpp)
target_link_libraries(test_main PUBLIC Boost::unit_test_framework)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

# The real gfcontroller in a scratch folder, and a client for its sockets.
add_library(test_rig STATIC EXCLUDE_FROM_ALL rig/client.cpp rig/rig.cpp)
target_link_libraries(test_rig PUBLIC test_main gfpulse::posix gfpulse::pulse fmt::fmt)
add_dependencies(test_rig gfcontroller gfpulse)

# Builds the sources of the calling folder as the Boost.Test program test_NAME.
function(gfpulse_suite name)
  cmake_parse_arguments(arg "" "" "USES;LABELS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_main ${arg_USES})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 600)
endfunction()

# A suite outside the declared lanes is not even configured, since its packages may be missing.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM suites ${CMAKE_CURRENT_LIST_FILE} ${CMAKE_CURRENT_LIST_DIR}/install/consumer/CMakeLists.txt)
foreach(suite IN LISTS suites)
  file(READ ${suite} text)
  string(REGEX MATCH "LABELS ([a-z ]+)" labelled "${text}")
  string(REPLACE " " ";" undeclared "${CMAKE_MATCH_1}")
  list(REMOVE_ITEM undeclared ${GFPULSE_LANES} "")
  if(NOT labelled OR NOT undeclared)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
  endif()
endforeach()
