cmake_minimum_required(VERSION 3.22)
project(gfpulse VERSION 0.1.1 LANGUAGES CXX
        DESCRIPTION "A Glowforge laser controller and the verifier of its pulse stream")

option(BUILD_TESTING "Build the test suites" ON)
option(GFPULSE_WERROR "Treat compiler warnings as errors" OFF)
option(GFPULSE_COUNT_BRANCHES "Instrument the feeder and the armed window for gcov" OFF)
set(GFPULSE_LANES wallclock corpus fuse browser senders readers CACHE STRING
    "The labelled test suites to build, beside the unlabelled ones")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Fused multiply-add rounds differently, and equal inputs must give equal bytes on x86 and on ARM.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                    -Wno-missing-field-initializers $<$<BOOL:${GFPULSE_WERROR}>:-Werror>)

# GCC takes every source of a unity build for a header, and then warns about each coroutine's private types.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# Builds the sources under FOLDER, less the subfolders in EXCEPT, as gfpulse::NAME. The library's include
# path holds a link to that folder alone, so a header of a library that is not in USES is not found.
function(gfpulse_library name)
  cmake_parse_arguments(arg "" "FOLDER" "EXCEPT;USES" ${ARGN})
  cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR ${arg_FOLDER} OUTPUT_VARIABLE folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  foreach(subfolder IN LISTS arg_EXCEPT)
    file(GLOB_RECURSE excepted ${folder}/${subfolder}/*.cpp)
    list(REMOVE_ITEM sources ${excepted} "")
  endforeach()

  set(view ${PROJECT_BINARY_DIR}/include/${name})
  file(RELATIVE_PATH relative ${PROJECT_SOURCE_DIR} ${folder})
  cmake_path(GET relative PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${folder} ${view}/${relative} SYMBOLIC)

  if(sources)
    add_library(gfpulse_${name} STATIC ${sources})
    set(scope PUBLIC)
  else()
    add_library(gfpulse_${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  add_library(gfpulse::${name} ALIAS gfpulse_${name})
  target_include_directories(gfpulse_${name} ${scope} $<BUILD_INTERFACE:${view}>)
  target_link_libraries(gfpulse_${name} ${scope} ${arg_USES})
endfunction()

# Compiles the text files that match GLOB into TARGET. `#include "embedded/NAME.inc"` expands to one
# `{"path", "text"},` for each file, in the order of their paths, which are relative to the calling folder.
function(gfpulse_embed target name glob)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${glob})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(entries "")
  foreach(path IN LISTS paths)
    file(READ ${path} text)
    string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_subdirectory(sink)
add_subdirectory(feeder)
add_subdirectory(controller)
add_subdirectory(checks)
add_subdirectory(bench)
include(toolchains/install.cmake)

if(GFPULSE_COUNT_BRANCHES)
  include(tests/coverage/branches.cmake)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
