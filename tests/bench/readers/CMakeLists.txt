gfpulse_suite(readers USES gfpulse::posix LABELS readers)
