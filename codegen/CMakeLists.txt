lanefuzz_library(codegen USES compat)
set_source_files_properties(Backend.cpp PROPERTIES
  COMPILE_DEFINITIONS "LANEFUZZ_LLVM_TOOLS=\"${LLVM_TOOLS_BINARY_DIR}\""
  SKIP_PRECOMPILE_HEADERS ON)

# The linker routes each function that ../compat/Hooks.def names through DagHooks.cpp.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../compat/Hooks.def)
file(READ ../compat/Hooks.def hooks)
string(REGEX MATCHALL "_ZN4llvm[A-Za-z0-9_]+" wrapped "${hooks}")
# Edge counters go to Coverage.cpp, and reach libFuzzer from the child.
list(APPEND wrapped __sanitizer_cov_8bit_counters_init __sanitizer_cov_pcs_init)
list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
target_link_options(lanefuzz_codegen INTERFACE ${wrapped} LINKER:--build-id)
