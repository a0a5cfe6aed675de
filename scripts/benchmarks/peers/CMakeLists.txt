# llvm-isel-fuzzer, linked with libFuzzer and with what scripts/build-llvm.sh built.
cmake_minimum_required(VERSION 3.21)
project(peers LANGUAGES C CXX)

find_package(LLVM REQUIRED CONFIG)
list(GET LLVM_INCLUDE_DIRS 0 headers)
set(tools ${headers}/../tools)
set(CMAKE_CXX_STANDARD 17)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})
add_compile_options(-O1 -fno-rtti)
add_link_options(-fuse-ld=lld)

llvm_map_components_to_libnames(libraries
  AllTargetsAsmParsers AllTargetsCodeGens AllTargetsDescs AllTargetsInfos FuzzerCLI FuzzMutate)
add_executable(llvm-isel-fuzzer ${tools}/llvm-isel-fuzzer/llvm-isel-fuzzer.cpp)
target_link_libraries(llvm-isel-fuzzer ${libraries} -fsanitize=fuzzer)
