gfpulse_library(text FOLDER text)
gfpulse_library(config FOLDER config USES gfpulse::pulse gfpulse::text fmt::fmt)
gfpulse_library(gcode FOLDER gcode USES gfpulse::pulse gfpulse::text fmt::fmt)
gfpulse_library(controller EXCEPT text config gcode host
                USES gfpulse::config gfpulse::gcode gfpulse::feeder nlohmann_json::nlohmann_json)
target_compile_definitions(gfpulse_controller PUBLIC GFPULSE_VERSION="${PROJECT_VERSION}")
add_subdirectory(host)
