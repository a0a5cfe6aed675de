lanefuzz_library(ir USES targets)
