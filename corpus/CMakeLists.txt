lanefuzz_library(corpus USES sandbox)
lanefuzz_embed(corpus SeedTable.inc seeds/*.ll)
