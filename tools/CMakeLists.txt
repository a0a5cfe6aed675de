lanefuzz_program(lanefuzz-attest corpus Attest.cpp)
set_target_properties(lanefuzz-attest PROPERTIES EXCLUDE_FROM_ALL ON)
