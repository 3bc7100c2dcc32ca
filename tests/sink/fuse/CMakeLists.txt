find_package(PkgConfig REQUIRED)
pkg_check_modules(fuse3 REQUIRED IMPORTED_TARGET fuse3)
gfpulse_suite(fuse USES gfpulse::sink test_rig PkgConfig::fuse3 Threads::Threads LABELS fuse)
