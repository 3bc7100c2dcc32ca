gfpulse_suite(explore USES gfpulse::bench)
