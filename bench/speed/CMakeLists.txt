gfpulse_library(speed USES gfpulse::bench fmt::fmt)
target_link_libraries(gfpulse_speed PRIVATE nlohmann_json::nlohmann_json)

add_executable(gfspeed main.cpp)
target_link_libraries(gfspeed PRIVATE gfpulse::speed)
