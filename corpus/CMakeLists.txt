lanefuzz_library(corpus USES store)
lanefuzz_embed(corpus SeedTable.inc seeds/*.ll)
target_link_libraries(lanefuzz_corpus PRIVATE PkgConfig::GMIME)
