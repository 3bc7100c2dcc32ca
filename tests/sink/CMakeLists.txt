gfpulse_suite(sink USES gfpulse::sink gfpulse::posix rapidcheck)
