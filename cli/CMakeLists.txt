lanefuzz_library(cli USES fuzzers EXCEPT Main.cpp)
target_link_libraries(lanefuzz_cli PRIVATE CLI11::CLI11)
set_source_files_properties(Subcommands.cpp PROPERTIES
  COMPILE_DEFINITIONS "LANEFUZZ_VERSION=\"${PROJECT_VERSION}\"")

lanefuzz_program(lanefuzz cli Main.cpp)
install(TARGETS lanefuzz)
install(FILES completion.bash RENAME lanefuzz
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
