configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Each file is a program that a lit test runs as `test-NAME`.
file(GLOB programs CONFIGURE_DEPENDS Programs/*.cpp)
add_custom_target(cfgc-test-deps DEPENDS cfgc cfgc-lit)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_cfgc_executable(test-${name} ${source} LINK_LIBS cfgcDriver)
  set_target_properties(test-${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(test-${name} cfgc-generated)
  add_dependencies(cfgc-test-deps test-${name})
endforeach()
