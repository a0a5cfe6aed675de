lanefuzz_library(support)
target_link_libraries(lanefuzz_support PRIVATE PkgConfig::SECCOMP)
