lanefuzz_library(triage USES oracles)
lanefuzz_embed(triage Assets.inc site/assets/*)
