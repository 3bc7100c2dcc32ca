gfpulse_library(pulse FOLDER pulse USES hwy::hwy)
gfpulse_library(sink EXCEPT pulse USES gfpulse::pulse fmt::fmt)
