SUMMARY = "A grblHAL-compatible controller for the Glowforge pulse device, and the verifier of its stream"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "file://LICENSE;md5=d62a5e477bdf01acea9ae18feb30bbcf"

# Builds the checkout that this file lies in. It has not been through a Yocto build; see docs/board.md.
inherit cmake pkgconfig externalsrc
EXTERNALSRC := "${@os.path.dirname(d.getVar('THISDIR'))}"

DEPENDS = "asio cli11 fmt highway libpng nlohmann-json pugixml zlib"
EXTRA_OECMAKE = "-DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON"

# See static/Findhwy.cmake.
CXXFLAGS += "-DHWY_COMPILE_ONLY_STATIC -DTOOLCHAIN_MISS_SYS_AUXV_H"

# The supervisor starts the controller by this name.
do_install:append() {
    ln -s gfcontroller ${D}${bindir}/grblHAL_glowforge
}

PACKAGES =+ "${PN}-bench"
FILES:${PN}-bench = "${bindir}/gfpulse ${datadir}/gfpulse"

RCONFLICTS:${PN} = "grblhal-glowforge"
RRECOMMENDS:${PN} = "kernel-module-glowforge"
