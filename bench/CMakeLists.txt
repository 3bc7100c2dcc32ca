gfpulse_library(bench EXCEPT speed USES gfpulse::checks gfpulse::controller gfpulse::posix)

add_executable(gfpulse cli/main.cpp)
target_link_libraries(gfpulse PRIVATE gfpulse::bench)
