gfpulse_suite(cli_corpus USES gfpulse::posix nlohmann_json::nlohmann_json LABELS corpus)
