lanefuzz_library(execution USES store)
set(LANEFUZZ_EMULATORS "" CACHE PATH "A folder with qemu-user's programs, to prefer to those on the PATH")
file(REAL_PATH ${CMAKE_C_COMPILER} clang)
cmake_path(GET clang PARENT_PATH linkers)
set_source_files_properties(emulator/Emulators.cpp PROPERTIES
  COMPILE_DEFINITIONS "LANEFUZZ_EMULATORS=\"${LANEFUZZ_EMULATORS}\";LANEFUZZ_LINKER_FOLDER=\"${linkers}\""
  SKIP_PRECOMPILE_HEADERS ON)
