find_package(PNG REQUIRED)
gfpulse_suite(views USES gfpulse::views nlohmann_json::nlohmann_json PNG::PNG)
