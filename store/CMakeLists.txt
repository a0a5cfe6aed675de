lanefuzz_library(store USES sandbox)
