lanefuzz_library(mutators USES codegen)
