lanefuzz_library(compat USES support)
