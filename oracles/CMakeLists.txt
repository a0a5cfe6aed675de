lanefuzz_library(oracles USES mutators corpus execution)
