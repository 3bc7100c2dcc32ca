# The Glowforge control board: an i.MX6 Solo, which is one Cortex-A9 with NEON and hard float.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_CXX_COMPILER arm-linux-gnueabihf-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm -cpu cortex-a9)

# `./dev board` unpacks the armhf libraries here.
cmake_path(SET CMAKE_SYSROOT NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/sysroot)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# A dump can pass 2 GB. -Wno-psabi drops notes about GCC before 7.1.
set(CMAKE_CXX_FLAGS_INIT "-mcpu=cortex-a9 -mthumb -mfpu=neon -mfloat-abi=hard -D_FILE_OFFSET_BITS=64 \
-ffunction-sections -fdata-sections -Wno-psabi")

# Static programs depend on no library of the image, nor on the version of its glibc.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--gc-sections")
set(CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR}/static)
set(Boost_USE_STATIC_LIBS ON)
set(ZLIB_LIBRARY ${CMAKE_SYSROOT}/usr/lib/arm-linux-gnueabihf/libz.a)
set(PNG_LIBRARY ${CMAKE_SYSROOT}/usr/lib/arm-linux-gnueabihf/libpng.a)
