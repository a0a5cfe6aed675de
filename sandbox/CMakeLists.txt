lanefuzz_library(sandbox USES codegen)
