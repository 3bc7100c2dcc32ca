gfpulse_suite(job_corpus USES gfpulse::checks gfpulse::sim gfpulse::posix LABELS corpus)
