gfpulse_suite(speed USES gfpulse::speed)
