gfpulse_library(pulse FOLDER pulse USES hwy::hwy)
gfpulse_library(sink EXCEPT pulse USES gfpulse::pulse fmt::fmt)

# Highway includes this file once for each instruction set, which a unity build cannot allow.
set_source_files_properties(pulse/tally.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
