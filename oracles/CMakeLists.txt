lanefuzz_library(oracles USES execution)
