lanefuzz_library(execution USES codegen)

# The guest programs are compiled in, so that running code needs only an emulator.
foreach(arch aarch64 riscv64)
  set(guest ${CMAKE_CURRENT_BINARY_DIR}/guest-${arch})
  execute_process(
    COMMAND ${CMAKE_C_COMPILER} --target=${arch}-linux-gnu -print-file-name=libgcc.a
    OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(IS_ABSOLUTE "${libgcc}")
    add_custom_command(OUTPUT ${guest} DEPENDS guest/Guest.c guest/Narrow.c guest/Helpers.def
      COMMAND ${CMAKE_C_COMPILER} --target=${arch}-linux-gnu -O1 -Wall -Wextra -Werror
              -static -s -fuse-ld=lld guest/Guest.c guest/Narrow.c -lm -o ${guest}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  else()
    message(WARNING "No C library for ${arch} was found, so its code cannot be executed.")
    file(CONFIGURE OUTPUT ${guest} CONTENT "")
  endif()
  list(APPEND guests ${guest})
endforeach()
set_source_files_properties(GuestImages.cpp PROPERTIES OBJECT_DEPENDS "${guests}"
  COMPILE_DEFINITIONS "LANEFUZZ_GUESTS=\"${CMAKE_CURRENT_BINARY_DIR}\"" SKIP_PRECOMPILE_HEADERS ON)
