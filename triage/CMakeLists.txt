lanefuzz_library(triage USES oracles corpus)
