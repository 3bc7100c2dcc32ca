find_package(PNG REQUIRED)

# A library of its own, so that a program that only judges streams does not need libpng.
gfpulse_library(views USES gfpulse::checks)
target_link_libraries(gfpulse_views PRIVATE nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml)
target_compile_options(gfpulse_views PRIVATE $<TARGET_PROPERTY:gfpulse_checks,COMPILE_OPTIONS>)
gfpulse_embed(gfpulse_views web web/*)
