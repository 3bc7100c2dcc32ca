# With one instruction set Highway needs no library. The second definition turns off its run-time dispatch,
# whose function attributes ask for VFPv4, which the Cortex-A9 lacks.
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy INTERFACE IMPORTED)
  target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC TOOLCHAIN_MISS_SYS_AUXV_H)
endif()
set(hwy_FOUND TRUE)
