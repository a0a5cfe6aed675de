lanefuzz_library(cli USES fuzzers EXCEPT Main.cpp)
target_link_libraries(lanefuzz_cli PRIVATE CLI11::CLI11)

add_executable(lanefuzz Main.cpp)
target_link_libraries(lanefuzz PRIVATE lanefuzz_cli)
target_compile_definitions(lanefuzz PRIVATE LANEFUZZ_VERSION="${PROJECT_VERSION}")
install(TARGETS lanefuzz)
