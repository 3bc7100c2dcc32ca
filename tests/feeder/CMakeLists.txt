gfpulse_suite(feeder USES gfpulse::feeder rapidcheck Threads::Threads)
