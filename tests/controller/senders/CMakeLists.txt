gfpulse_suite(senders USES test_rig LABELS senders)
target_compile_definitions(test_senders PRIVATE BCNC_DRIVER="${CMAKE_CURRENT_SOURCE_DIR}/drive_bcnc.py")
