# The functions from which every layer's CMakeLists.txt is written.
set(CFGC_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
add_custom_target(cfgc-generated)

add_library(cfgcFlags INTERFACE)
target_include_directories(cfgcFlags INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(cfgcFlags SYSTEM INTERFACE ${CFGC_GENERATED_DIR})
target_link_libraries(cfgcFlags INTERFACE cfgc::llvm cfgc::fmt cfgc::xsimd)
target_compile_options(cfgcFlags INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers
  -ffunction-sections -fdata-sections -fno-semantic-interposition)
# A result is the same on every machine. On Arm, a compiler would otherwise round
# a product and a sum only once, and take `char` to be unsigned.
target_compile_options(cfgcFlags INTERFACE -ffp-contract=off -fsigned-char)
if(NOT CFGC_ANTLR)
  target_compile_definitions(cfgcFlags INTERFACE CFGC_NO_ANTLR)
endif()
target_link_options(cfgcFlags INTERFACE
  $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>)
if(CFGC_STATIC AND NOT CFGC_SANITIZE)
  # The executable is not position-independent, whatever CXXFLAGS expects.
  target_compile_options(cfgcFlags INTERFACE -fno-pic)
  target_link_options(cfgcFlags INTERFACE -no-pie)
endif()
if(CFGC_SANITIZE)
  target_compile_options(cfgcFlags INTERFACE
    -fsanitize=${CFGC_SANITIZE} -fno-sanitize-recover=all -UNDEBUG -g1)
  # Few tests have threads, so optimizing that build would cost more than it saves.
  if(CFGC_SANITIZE STREQUAL thread)
    target_compile_options(cfgcFlags INTERFACE -O0)
  else()
    target_compile_options(cfgcFlags INTERFACE -O1)
  endif()
  target_link_options(cfgcFlags INTERFACE -fsanitize=${CFGC_SANITIZE})
endif()
if(CFGC_FUZZ)
  target_compile_options(cfgcFlags INTERFACE -fsanitize=fuzzer-no-link)
endif()

# add_cfgc_library(<name> <source>... [LINK_LIBS <target_link_libraries args>])
function(add_cfgc_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK_LIBS)
  set(sources ${arg_UNPARSED_ARGUMENTS})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC cfgcFlags ${arg_LINK_LIBS})
  set_target_properties(${name} PROPERTIES
    UNITY_BUILD ${CFGC_UNITY} UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP main)
  if(CFGC_UNITY)
    return()
  endif()
  # File by file, most of the time would go to the headers that all of them use.
  if(name STREQUAL cfgcBasic)
    target_precompile_headers(${name} PRIVATE
      <fmt/format.h> <llvm/ADT/ArrayRef.h> <llvm/ADT/STLExtras.h>
      <llvm/ADT/StringMap.h> <algorithm> <map> <memory> <set> <vector>)
  else()
    target_precompile_headers(${name} REUSE_FROM cfgcBasic)
  endif()
endfunction()

# cfgc_compile_apart(<group> <pattern>)
# Most of a file's compile time goes to LLVM's headers, so a library is one
# translation unit. This takes out the files whose names would clash in it.
function(cfgc_compile_apart group pattern)
  file(GLOB sources ${pattern})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()

# add_cfgc_executable(<name> <source>... [LINK_LIBS <library>...])
function(add_cfgc_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK_LIBS)
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE cfgcFlags ${arg_LINK_LIBS})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

function(cfgc_depend_on_generated target name file)
  add_custom_target(cfgc-generate-${name} DEPENDS ${file})
  add_dependencies(${target} cfgc-generate-${name})
  add_dependencies(cfgc-generated cfgc-generate-${name})
endfunction()

# cfgc_tune_for_parsing(<target>)
# For a library into which a parser is inlined. Pairing two small stores in a
# vector register lengthens its dependency chains, which costs 10% on numbers.
function(cfgc_tune_for_parsing target)
  target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
endfunction()

# cfgc_add_grammar(<target> <name>)
# Turns grammar/<name>.g4 into "<name>Grammar.h". utils/parsergen/Grammar.h
# describes the annotations that a grammar may have.
function(cfgc_add_grammar target name)
  set(grammar ${PROJECT_SOURCE_DIR}/grammar/${name}.g4)
  set(stem ${CFGC_GENERATED_DIR}/antlr/${name})
  set(header ${CFGC_GENERATED_DIR}/${name}Grammar.h)
  add_custom_command(OUTPUT ${stem}.interp ${stem}Lexer.interp
    COMMAND ${ANTLR4_EXECUTABLE} -Werror -Dlanguage=Cpp -no-listener
            -Xexact-output-dir -o ${CFGC_GENERATED_DIR}/antlr ${grammar}
    DEPENDS ${grammar} VERBATIM)
  add_custom_command(OUTPUT ${header}
    COMMAND cfgc-parsergen ${grammar} ${stem} ${header}
    DEPENDS cfgc-parsergen ${grammar} ${stem}.interp ${stem}Lexer.interp
    VERBATIM)
  cfgc_depend_on_generated(${target} ${name} ${header})
  cfgc_tune_for_parsing(${target})
endfunction()

# cfgc_embed_text(<target> <file>...)
# Turns each file into "<file>.inc", which holds its text as a string literal.
function(cfgc_embed_text target)
  set(script ${PROJECT_SOURCE_DIR}/cmake/modules/EmbedText.cmake)
  foreach(file IN LISTS ARGN)
    set(output ${CFGC_GENERATED_DIR}/${file}.inc)
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/${file}
              -DOUTPUT=${output} -P ${script}
      DEPENDS ${file} ${script} VERBATIM)
    string(MAKE_C_IDENTIFIER ${file} name)
    cfgc_depend_on_generated(${target} ${name} ${output})
  endforeach()
endfunction()
