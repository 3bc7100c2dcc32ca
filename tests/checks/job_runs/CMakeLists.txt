gfpulse_suite(job_runs USES gfpulse::checks gfpulse::sim rapidcheck)
