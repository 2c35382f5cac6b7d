# libFuzzer brings main(), so this links only with Clang.
add_cfgc_executable(cfgc-fuzzer Fuzzer.cpp Harness.cpp LanguageServer.cpp
  LINK_LIBS cfgcDriver)
cfgc_embed_text(cfgc-fuzzer rich.proto)
target_include_directories(cfgc-fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/test/Programs)
add_dependencies(cfgc-fuzzer cfgc-generated)
set_target_properties(cfgc-fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
target_link_options(cfgc-fuzzer PRIVATE -fsanitize=fuzzer)
# Only cfgc's own branches should guide the search.
set_source_files_properties(Fuzzer.cpp Harness.cpp PROPERTIES
  COMPILE_OPTIONS $<$<BOOL:${CFGC_FUZZ}>:-fno-sanitize=fuzzer-no-link>)
