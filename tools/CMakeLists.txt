add_cfgc_executable(cfgc cfgc/main.cpp LINK_LIBS cfgcDriver)
if(CFGC_STATIC AND NOT CFGC_SANITIZE)
  # Loading shared libraries would take longer than compiling a small config.
  target_link_options(cfgc PRIVATE -static)
endif()

configure_file(cfgc-lit/cfgc-lit ${PROJECT_BINARY_DIR}/bin/cfgc-lit COPYONLY)
add_custom_target(cfgc-lit ALL DEPENDS ${PROJECT_BINARY_DIR}/bin/cfgc-lit)
