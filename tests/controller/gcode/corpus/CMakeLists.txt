gfpulse_suite(gcode_corpus USES gfpulse::gcode LABELS corpus)
