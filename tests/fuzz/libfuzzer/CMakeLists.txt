# Configured only for the lane that this line names: LABELS libfuzzer
add_executable(gffuzz main.cpp)
target_link_libraries(gffuzz PRIVATE fuzz_targets)
target_link_options(gffuzz PRIVATE -fsanitize=fuzzer)
