lanefuzz_library(fuzzers USES report mutators EXCEPT PlainFuzzer.cpp)
target_link_libraries(lanefuzz_fuzzers PUBLIC ${LANEFUZZ_LIBFUZZER})
# libFuzzer refers to these weakly, which would not pull them out of a library.
target_link_options(lanefuzz_fuzzers INTERFACE
  LINKER:--undefined=LLVMFuzzerCustomMutator LINKER:--undefined=LLVMFuzzerCustomCrossOver)

lanefuzz_program(lanefuzz-libfuzzer fuzzers PlainFuzzer.cpp)
install(TARGETS lanefuzz-libfuzzer)
