find_package(ZLIB REQUIRED)

gfpulse_library(sim FOLDER sim USES gfpulse::controller Threads::Threads)
gfpulse_library(bench EXCEPT sim speed USES gfpulse::checks gfpulse::views gfpulse::sim gfpulse::posix)
target_include_directories(gfpulse_bench SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(gfpulse_bench PRIVATE ZLIB::ZLIB)
gfpulse_embed(gfpulse_bench drills drills/*.drill)

add_executable(gfpulse cli/main.cpp)
target_link_libraries(gfpulse PRIVATE gfpulse::bench)

add_subdirectory(speed)
