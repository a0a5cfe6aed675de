lanefuzz_library(corpus USES codegen)

# The seeds are compiled in, so they are found wherever the program is.
file(GLOB seeds CONFIGURE_DEPENDS seeds/*.ll)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${seeds})
set(seed_table "")
foreach(seed IN LISTS seeds)
  file(READ ${seed} text)
  cmake_path(GET seed FILENAME name)
  string(APPEND seed_table "{\"${name}\", R\"seed(${text})seed\"},\n")
endforeach()
file(CONFIGURE OUTPUT SeedTable.inc CONTENT "@seed_table@" @ONLY)
target_include_directories(lanefuzz_corpus PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
