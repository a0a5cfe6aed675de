lanefuzz_library(targets USES compat)
target_include_directories(lanefuzz_targets PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Writes a table for the preprocessor, whose macros are undefined afterwards.
function(lanefuzz_table file macros rows)
  foreach(macro IN LISTS macros)
    set(rows "#ifndef ${macro}\n#define ${macro}(...)\n#endif\n${rows}#undef ${macro}\n")
  endforeach()
  file(CONFIGURE OUTPUT ${file} CONTENT "@rows@" @ONLY)
endfunction()

set(rows "")
foreach(backend IN LISTS LANEFUZZ_BACKENDS)
  string(APPEND rows "BACKEND(${backend})\n")
  if(backend IN_LIST LLVM_TARGETS_TO_BUILD)
    string(APPEND rows "LINKED_BACKEND(${backend})\n")
  endif()
endforeach()
lanefuzz_table(Backends.def "BACKEND;LINKED_BACKEND" "${rows}")

# Compiles the guest program for <arch>, with the options that follow. It is
# linked in, so that running code needs only an emulator.
macro(lanefuzz_guest arch routines)
  set(guest ${CMAKE_CURRENT_BINARY_DIR}/guest-${arch})
  set(compile ${CMAKE_C_COMPILER} --target=${arch}-linux-gnu ${ARGN})
  execute_process(COMMAND ${compile} -print-file-name=libm.a
    OUTPUT_VARIABLE libm OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(libm MATCHES "/${arch}-linux-gnu/+lib/libm.a$")
    set(library Narrow.c Elementary.c -fno-builtin -lm)
  else()
    set(library Freestanding.c -ffreestanding -nostdlib -Wl,-e,main)
  endif()
  add_custom_command(OUTPUT ${guest} DEPENDS ${guest_sources} VERBATIM
    COMMAND ${compile} -O1 -Wall -Wextra -Werror -static -s -fuse-ld=lld
            "-DROUTINES=\"${routines}\"" Guest.c Atomics.c ${library} -o ${guest}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/guest)
  list(APPEND guests ${guest})
  string(APPEND guest_rows "GUEST(${arch}, \"${guest}\")\n")
endmacro()

file(GLOB guest_sources CONFIGURE_DEPENDS guest/*)
lanefuzz_guest(aarch64 aarch64.s)
lanefuzz_guest(aarch64_be aarch64.s)
lanefuzz_guest(riscv64 riscv.s)
lanefuzz_guest(riscv32 riscv.s -march=rv32gc -mabi=ilp32d)
lanefuzz_table(Guests.def GUEST "${guest_rows}")
set_source_files_properties(Guest.cpp PROPERTIES OBJECT_DEPENDS "${guests}"
  COMPILE_DEFINITIONS "LANEFUZZ_NARROW_FLOATS=\"${CMAKE_CURRENT_SOURCE_DIR}/guest/Narrow.c\"")
