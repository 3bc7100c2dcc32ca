# What `cmake --install` and the Debian package hold.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS gfpulse gfcontroller COMPONENT programs)
install(DIRECTORY bench/jobs DESTINATION ${CMAKE_INSTALL_DATADIR}/gfpulse COMPONENT documents)
install(DIRECTORY docs TYPE DOC COMPONENT documents)
install(FILES README.md TYPE DOC COMPONENT documents OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT documents)

# find_package(gfpulse) gives gfpulse::checks, and the libraries that it stands on.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/gfpulse)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/gfpulse)
foreach(folder sink/pulse controller/text controller/config controller/gcode checks)
  cmake_path(GET folder FILENAME name)
  set_target_properties(gfpulse_${name} PROPERTIES EXPORT_NAME ${name} INTERFACE_COMPILE_FEATURES cxx_std_20)
  install(TARGETS gfpulse_${name} EXPORT gfpulse COMPONENT library INCLUDES DESTINATION ${headers})
  install(DIRECTORY ${folder}/ DESTINATION ${headers}/${folder} COMPONENT library
          FILES_MATCHING PATTERN *.hpp PATTERN views EXCLUDE)
endforeach()
install(EXPORT gfpulse NAMESPACE gfpulse:: FILE gfpulse-targets.cmake DESTINATION ${package} COMPONENT library)
write_basic_package_version_file(gfpulse-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES toolchains/gfpulse-config.cmake ${PROJECT_BINARY_DIR}/gfpulse-config-version.cmake
        DESTINATION ${package} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gfpulse authors")
set(CPACK_PACKAGE_DESCRIPTION "gfcontroller speaks the Grbl protocol and drives the pulse device or a null sink.
gfpulse runs jobs and drills through it, and judges pulse streams.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libfmt-dev, libhwy-dev, libpugixml-dev, nlohmann-json3-dev, zlib1g-dev")
include(CPack)
