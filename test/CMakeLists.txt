configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Each file is a program that a lit test runs as `test-NAME`.
file(GLOB programs CONFIGURE_DEPENDS Programs/*.cpp)
set(antlr_programs lossless-tree parser-agreement)
add_custom_target(cfgc-test-deps DEPENDS cfgc cfgc-lit)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  if(name IN_LIST antlr_programs AND NOT CFGC_ANTLR)
    continue()
  endif()
  add_cfgc_executable(test-${name} ${source} LINK_LIBS cfgcDriver)
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/lib/Driver)
  if(name IN_LIST antlr_programs)
    target_link_libraries(test-${name} PRIVATE cfgc::antlr)
  endif()
  set_target_properties(test-${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(test-${name} cfgc-generated)
  add_dependencies(cfgc-test-deps test-${name})
endforeach()

# The programs that link ANTLR walk the ATNs of whatever grammars there are.
file(GLOB grammars CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/grammar
  ${PROJECT_SOURCE_DIR}/grammar/*.g4)
list(TRANSFORM grammars REPLACE "(.+)[.]g4" "#include \"\\1Grammar.h\"\n"
  OUTPUT_VARIABLE includes)
list(TRANSFORM grammars REPLACE "(.+)[.]g4" " X(\\1)" OUTPUT_VARIABLE calls)
string(CONCAT text ${includes} "#define FOR_EACH_GRAMMAR(X)" ${calls} "\n")
file(CONFIGURE OUTPUT ${CFGC_GENERATED_DIR}/AllGrammars.h CONTENT "${text}")
target_include_directories(test-binder-fast-path PRIVATE ${PROJECT_SOURCE_DIR}/lib/Sema)
