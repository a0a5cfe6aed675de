lanefuzz_library(codegen USES contract)

# Keeps the rows of Hooks.def that this LLVM defines.
foreach(target IN LISTS LANEFUZZ_HOOKED_LIBRARIES)
  get_target_property(library ${target} LOCATION)
  get_target_property(kind ${target} TYPE)
  list(APPEND hooked ${library})
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../compat/Hooks.def ${hooked})
set(table --extern-only)
if(kind STREQUAL "SHARED_LIBRARY")
  set(table --dynamic)
endif()
execute_process(COMMAND ${CMAKE_NM} --defined-only ${table} ${hooked}
  OUTPUT_VARIABLE defined ERROR_QUIET)
file(STRINGS ../compat/Hooks.def rows REGEX "^[A-Z]")
foreach(row IN LISTS rows)
  string(REGEX MATCH "\\(([A-Za-z]+), \"(.*)\"" _ "${row}")
  list(APPEND missing ${CMAKE_MATCH_1})
  string(FIND "${defined}" " ${CMAKE_MATCH_2}\n" place)
  if(place LESS 0)
    string(FIND "${defined}" " ${CMAKE_MATCH_2}@" place)
  endif()
  if(place GREATER_EQUAL 0)
    string(APPEND kept "${row}\n")
    list(APPEND found ${CMAKE_MATCH_1})
    list(APPEND symbols ${CMAKE_MATCH_2})
  endif()
endforeach()
file(CONFIGURE OUTPUT FoundHooks.def CONTENT "@kept@" @ONLY)
target_include_directories(lanefuzz_codegen PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
list(REMOVE_DUPLICATES missing)
list(REMOVE_ITEM missing ${found} "")
if(missing)
  list(JOIN missing ", " missing)
  message(WARNING "The DAG probe will go without these hooks, which this LLVM does not offer: "
    "${missing}. compat/Hooks.def has their names.")
endif()

# The linker routes a static library's calls through probe/DagHooks.cpp. For a
# shared one the loader does, as our functions have the same names.
if(kind STREQUAL "SHARED_LIBRARY")
  set_source_files_properties(probe/DagHooks.cpp probe/RewriteHooks.cpp PROPERTIES
    COMPILE_DEFINITIONS LANEFUZZ_SHARED_LLVM SKIP_PRECOMPILE_HEADERS ON)
  list(TRANSFORM symbols PREPEND "LINKER:--export-dynamic-symbol=")
else()
  list(TRANSFORM symbols PREPEND "LINKER:--wrap=")
endif()
# Edge counters go to probe/Coverage.cpp, and reach libFuzzer from the child.
target_link_options(lanefuzz_codegen INTERFACE ${symbols}
  LINKER:--wrap=__sanitizer_cov_8bit_counters_init LINKER:--wrap=__sanitizer_cov_pcs_init)
