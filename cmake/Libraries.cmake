# Time is spent in LLVM, not in our code, so a quicker build is worth more than -O3.
set(CMAKE_CXX_FLAGS_RELEASE -O1)

add_library(lanefuzz_options INTERFACE)
target_include_directories(lanefuzz_options INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(lanefuzz_options SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
# The linker keeps one copy of each inline function of LLVM, and it may be ours.
# Ours must therefore assert exactly when LLVM's does.
target_compile_options(lanefuzz_options INTERFACE -Wall -Wextra -Werror -fno-rtti
  -Wno-missing-field-initializers
  # libstdc++ 12 trips this inside std::stable_sort, and LLVM deprecates what its
  # previous version still needs.
  -Wno-deprecated-declarations
  $<IF:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>,-UNDEBUG,-DNDEBUG>)
# Without relocations a process starts and forks faster.
target_link_options(lanefuzz_options INTERFACE -fuse-ld=lld -no-pie ${LANEFUZZ_SYSTEM_LIBRARIES})
target_link_libraries(lanefuzz_options INTERFACE ${LANEFUZZ_LLVM_LIBRARIES}
  absl::cord absl::status absl::statusor absl::time PkgConfig::RE2)

# Compiles the files of the current folder as the library lanefuzz_<name>.
function(lanefuzz_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "USES;EXCEPT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(REMOVE_ITEM sources ${ARG_EXCEPT} "")
  add_library(lanefuzz_${name} STATIC ${sources})
  list(TRANSFORM ARG_USES PREPEND lanefuzz_)
  target_link_libraries(lanefuzz_${name} PUBLIC lanefuzz_options ${ARG_USES})
  if(name STREQUAL "support")
    target_precompile_headers(lanefuzz_support PRIVATE
      <absl/status/statusor.h> <absl/time/clock.h> <re2/re2.h> <map> <random> <set>
      <llvm/ADT/SmallVectorExtras.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/IR/IRBuilder.h>
      <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>
      <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
      <llvm/Support/Path.h> <llvm/TargetParser/Triple.h>)
    # A package update can give a system header an older time, which Ninja ignores
    # and clang would refuse.
    target_compile_options(lanefuzz_support PRIVATE -fpch-instantiate-templates
      "SHELL:-Xclang -fno-pch-timestamp")
  else()
    target_precompile_headers(lanefuzz_${name} REUSE_FROM lanefuzz_support)
  endif()
endfunction()

# Links one source file with the library lanefuzz_<library>, as a program.
function(lanefuzz_program name library source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE lanefuzz_${library})
  target_precompile_headers(${name} REUSE_FROM lanefuzz_support)
endfunction()

# Writes the files that match <pattern> to <table>, as pairs of a name and a text
# for lanefuzz_<library> to include. They are then found wherever the program is.
function(lanefuzz_embed library table pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(rows "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    cmake_path(GET file FILENAME name)
    string(APPEND rows "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${table} CONTENT "@rows@" @ONLY)
  target_include_directories(lanefuzz_${library} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
