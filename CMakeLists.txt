cmake_minimum_required(VERSION 3.21)
project(lanefuzz VERSION 0.1.0 LANGUAGES C CXX)

option(LANEFUZZ_BUILD_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)

# Each folder may use only those before it.
add_subdirectory(support)
add_subdirectory(compat)
add_subdirectory(targets)
add_subdirectory(ir)
add_subdirectory(codegen)
add_subdirectory(sandbox)
add_subdirectory(corpus)
add_subdirectory(mutators)
add_subdirectory(execution)
add_subdirectory(oracles)
add_subdirectory(triage)
add_subdirectory(report)
add_subdirectory(fuzzers)
add_subdirectory(cli)

include(cmake/Packaging.cmake)

if(LANEFUZZ_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
