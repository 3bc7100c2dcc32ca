gfpulse_suite(views_browser USES gfpulse::views gfpulse::posix nlohmann_json::nlohmann_json LABELS browser)
gfpulse_embed(test_views_browser visitor *.js)
