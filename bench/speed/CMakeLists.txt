gfpulse_library(speed USES gfpulse::pulse gfpulse::posix fmt::fmt)

add_executable(gfspeed main.cpp)
target_link_libraries(gfspeed PRIVATE gfpulse::speed)
