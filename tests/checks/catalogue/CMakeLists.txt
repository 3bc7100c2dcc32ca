gfpulse_suite(catalogue USES gfpulse::checks gfpulse::posix)
target_compile_definitions(test_catalogue PRIVATE RULES_PAGE="${PROJECT_SOURCE_DIR}/docs/rules.md")
