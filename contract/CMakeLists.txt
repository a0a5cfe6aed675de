lanefuzz_library(contract USES ir)
set_source_files_properties(Attested.cpp PROPERTIES
  COMPILE_DEFINITIONS "LANEFUZZ_ATTESTED=\"${CMAKE_CURRENT_SOURCE_DIR}/attested.tsv\""
  OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/attested.tsv SKIP_PRECOMPILE_HEADERS ON)
