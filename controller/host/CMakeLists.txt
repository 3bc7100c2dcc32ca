find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

gfpulse_library(posix FOLDER posix USES gfpulse::sink)
gfpulse_library(host EXCEPT posix USES gfpulse::controller gfpulse::posix Threads::Threads)
target_include_directories(gfpulse_host SYSTEM PUBLIC ${ASIO_INCLUDE_DIR})
target_compile_definitions(gfpulse_host PUBLIC ASIO_NO_DEPRECATED)

add_executable(gfcontroller main.cpp)
target_link_libraries(gfcontroller PRIVATE gfpulse::host)
