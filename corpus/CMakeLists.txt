lanefuzz_library(corpus USES codegen)
lanefuzz_embed(corpus SeedTable.inc seeds/*.ll)
