find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

# One file at a time would spend most of the build on headers.
file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS *Test.cpp)
add_executable(lanefuzz-tests ${unit_tests} Fixtures.cpp)
target_link_libraries(lanefuzz-tests PRIVATE lanefuzz_fuzzers GTest::gmock)
target_compile_definitions(lanefuzz-tests PRIVATE LANEFUZZ_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(lanefuzz-tests PRIVATE -O0 -fpch-instantiate-templates)
target_precompile_headers(lanefuzz-tests PRIVATE Fixtures.h)
gtest_discover_tests(lanefuzz-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

lanefuzz_program(lanefuzz-faulty cli e2e/FaultyMain.cpp)

add_executable(lanefuzz-extractor-fuzzer EXCLUDE_FROM_ALL corpus/ExtractorFuzzer.cpp)
file(GLOB extractor CONFIGURE_DEPENDS ../corpus/reports/*.cpp)
target_sources(lanefuzz-extractor-fuzzer PRIVATE ${extractor} ../ir/RunLine.cpp ../targets/Flags.cpp)
target_compile_options(lanefuzz-extractor-fuzzer PRIVATE -g -fsanitize=fuzzer,address)
target_link_options(lanefuzz-extractor-fuzzer PRIVATE -fsanitize=fuzzer,address)
target_link_libraries(lanefuzz-extractor-fuzzer PRIVATE lanefuzz_corpus PkgConfig::GMIME)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/e2e e2e/*.sh)
foreach(script IN LISTS scripts)
  add_test(NAME e2e.${script}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/e2e/${script} $<TARGET_FILE:lanefuzz>)
  set_tests_properties(e2e.${script} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
endforeach()
