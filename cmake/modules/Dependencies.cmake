# Finds the libraries that cfgc links. All are static archives or headers, so
# that the result is one self-contained binary.
find_package(Threads REQUIRED)
find_program(ANTLR4_EXECUTABLE antlr4 REQUIRED)

# cfgc_import_library(<name> <header> <header directory> <library name>...)
function(cfgc_import_library name header directory)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${directory} REQUIRED)
  add_library(cfgc::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(cfgc::${name} INTERFACE ${${name}_INCLUDE_DIR})
  foreach(library IN LISTS ARGN)
    find_library(${library}_LIBRARY NAMES lib${library}.a ${library} REQUIRED)
    target_link_libraries(cfgc::${name} INTERFACE ${${library}_LIBRARY})
  endforeach()
  target_link_libraries(cfgc::${name} INTERFACE Threads::Threads)
endfunction()

if(CFGC_ANTLR OR NOT CFGC_PARSERGEN)
  cfgc_import_library(antlr antlr4-runtime.h antlr4-runtime antlr4-runtime)
endif()
cfgc_import_library(fmt fmt/base.h "")
target_compile_definitions(cfgc::fmt INTERFACE FMT_HEADER_ONLY)
cfgc_import_library(re2 re2/re2.h "" re2)
cfgc_import_library(xsimd xsimd/xsimd.hpp "")

# LLVM's own CMake target would pull in shared zlib and zstd, which cfgc never
# calls.
cfgc_import_library(llvm llvm/ADT/StringRef.h "" LLVMSupport LLVMDemangle)
target_link_libraries(cfgc::llvm INTERFACE
  ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Linux>:rt>)
cfgc_import_library(lsp llvm/Support/LSP/Transport.h "" LLVMSupportLSP)
target_link_libraries(cfgc::lsp INTERFACE cfgc::llvm)
