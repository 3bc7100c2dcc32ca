gfpulse_suite(feeder USES gfpulse::feeder Threads::Threads)
