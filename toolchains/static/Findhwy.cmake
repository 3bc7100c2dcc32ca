# With one instruction set Highway needs no library. Its function attributes ask for VFPv4, which the
# Cortex-A9 lacks, so they are left out and the compiler's flags decide.
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy INTERFACE IMPORTED)
  target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC HWY_DISABLE_ATTR)
endif()
set(hwy_FOUND TRUE)
