find_package(Boost REQUIRED COMPONENTS unit_test_framework)

add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC Boost::unit_test_framework)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

# Builds the sources of the calling folder as the Boost.Test program test_NAME.
function(gfpulse_suite name)
  cmake_parse_arguments(arg "" "" "USES;LABELS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_main ${arg_USES})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 600)
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM suites ${CMAKE_CURRENT_LIST_FILE})
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
