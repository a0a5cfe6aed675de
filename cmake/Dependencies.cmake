if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "lanefuzz needs clang, for libFuzzer. Set CXX, or use scripts/build.sh.")
endif()

find_package(LLVM REQUIRED CONFIG)
message(STATUS "Testing LLVM ${LLVM_PACKAGE_VERSION} from ${LLVM_DIR}")
if(LLVM_VERSION_MAJOR LESS 19)
  message(FATAL_ERROR "lanefuzz needs LLVM 19 or later. Set LLVM_DIR.")
endif()

# Each file in targets/backends/ is named as LLVM names the backend.
file(GLOB LANEFUZZ_BACKENDS CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/targets/backends
  ${PROJECT_SOURCE_DIR}/targets/backends/*.cpp)
list(TRANSFORM LANEFUZZ_BACKENDS REPLACE "[.]cpp$" "")
foreach(backend IN LISTS LANEFUZZ_BACKENDS)
  if(backend IN_LIST LLVM_TARGETS_TO_BUILD)
    foreach(part CodeGen AsmParser Desc Disassembler Info)
      list(APPEND LANEFUZZ_LLVM_LIBRARIES LLVM${backend}${part})
    endforeach()
  else()
    message(WARNING "The LLVM in ${LLVM_DIR} was built without ${backend}, so that is left out.")
  endif()
endforeach()
if(NOT LANEFUZZ_LLVM_LIBRARIES)
  message(FATAL_ERROR "The LLVM in ${LLVM_DIR} has none of the backends ${LANEFUZZ_BACKENDS}.")
endif()
foreach(part Analysis AsmParser BitReader BitWriter CodeGen Core DebugInfoDWARF Demangle IRReader
        JITLink MC MCDisassembler Object Passes RuntimeDyld ScalarOpts SelectionDAG Support Symbolize Target
        TargetParser TransformUtils Vectorize)
  list(APPEND LANEFUZZ_LLVM_LIBRARIES LLVM${part})
endforeach()

# Static libraries are preferred. They keep the local symbols that name a bug, and
# let the linker route every call through the DAG probe.
option(LANEFUZZ_USE_LIBLLVM "Link libLLVM.so, though there are other libraries" OFF)
if(LANEFUZZ_USE_LIBLLVM)
  set(LANEFUZZ_LLVM_LIBRARIES LLVM)
  set(LANEFUZZ_HOOKED_LIBRARIES LLVM)
else()
  set(LANEFUZZ_HOOKED_LIBRARIES LLVMSelectionDAG LLVMCore LLVMCodeGen)
endif()

# Debian's LLVM names Z3 by its path, though nothing that we link uses it.
get_target_property(needed LLVMSupport INTERFACE_LINK_LIBRARIES)
list(FILTER needed EXCLUDE REGEX "libz3")
set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES ${needed})

# An LLVM that scripts/build.sh has unpacked needs the newer system libraries that
# lie beside it. The programs get them as an rpath, so they run from any shell.
cmake_path(GET LLVM_BINARY_DIR PARENT_PATH libraries)
file(GLOB loader ${libraries}/*-linux-gnu/ld-linux*.so.*)
if(loader AND NOT libraries STREQUAL "/usr/lib")
  cmake_path(GET loader PARENT_PATH libraries)
  set(LANEFUZZ_SYSTEM_LIBRARIES LINKER:--dynamic-linker=${loader} LINKER:-rpath,${libraries}
    LINKER:--disable-new-dtags ${libraries}/libstdc++.so.6 ${libraries}/libm.so.6
    ${libraries}/libgcc_s.so.1 ${libraries}/libc.so.6 LINKER:--as-needed,${loader},--no-as-needed)
endif()

find_package(absl REQUIRED CONFIG)
find_package(CLI11 REQUIRED CONFIG)
find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(GMIME REQUIRED IMPORTED_TARGET gmime-3.0)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)

# The name depends on how the compiler lays out its runtime libraries.
foreach(suffix "" "-${CMAKE_SYSTEM_PROCESSOR}")
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main${suffix}.a
    OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(IS_ABSOLUTE "${path}")
    set(LANEFUZZ_LIBFUZZER ${path})
  endif()
endforeach()
if(NOT LANEFUZZ_LIBFUZZER)
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} has no libFuzzer. Install libclang-rt-N-dev.")
endif()
