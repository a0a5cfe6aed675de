lanefuzz_library(support)
