lanefuzz_library(compat USES support)
set_source_files_properties(Version.cpp PROPERTIES
  COMPILE_DEFINITIONS "LANEFUZZ_LLVM_TOOLS=\"${LLVM_TOOLS_BINARY_DIR}\""
  SKIP_PRECOMPILE_HEADERS ON)
target_link_options(lanefuzz_compat INTERFACE LINKER:--build-id)
