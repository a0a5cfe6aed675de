lanefuzz_library(corpus USES ir)
lanefuzz_embed(corpus SeedTable.inc seeds/*.ll)
