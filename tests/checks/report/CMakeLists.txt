gfpulse_suite(report USES gfpulse::checks nlohmann_json::nlohmann_json pugixml rapidcheck)
