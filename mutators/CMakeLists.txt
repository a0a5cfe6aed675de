lanefuzz_library(mutators USES contract)
