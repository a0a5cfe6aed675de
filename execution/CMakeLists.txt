lanefuzz_library(execution USES sandbox)
set(LANEFUZZ_EMULATORS "" CACHE PATH "A folder with qemu-user's programs, to prefer to those on the PATH")
set_source_files_properties(Emulators.cpp PROPERTIES
  COMPILE_DEFINITIONS "LANEFUZZ_EMULATORS=\"${LANEFUZZ_EMULATORS}\"" SKIP_PRECOMPILE_HEADERS ON)
