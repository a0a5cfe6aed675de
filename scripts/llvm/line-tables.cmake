# Included in the build of LLVM. `run --patch` needs line tables to tell which
# changed lines ran. Only code generation gets them, as they slow the build.

function(add_line_tables folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
      target_compile_options(${target} PRIVATE -gline-tables-only)
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child ${children})
    add_line_tables("${child}")
  endforeach()
endfunction()

# The libraries exist only once LLVM's own CMakeLists.txt has ended.
cmake_language(DEFER CALL add_line_tables "${CMAKE_SOURCE_DIR}/lib/CodeGen")
cmake_language(DEFER CALL add_line_tables "${CMAKE_SOURCE_DIR}/lib/Target")
