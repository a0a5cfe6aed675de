lanefuzz_library(corpus USES store)
lanefuzz_embed(corpus SeedTable.inc seeds/*.ll)
