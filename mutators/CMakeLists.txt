lanefuzz_library(mutators USES ir)
