lanefuzz_library(report USES triage)
lanefuzz_embed(report Assets.inc assets/*)
