add_cfgc_library(cfgcDriver
  LINK_LIBS cfgcDialect)
target_compile_definitions(cfgcDriver PRIVATE CFGC_VERSION="${PROJECT_VERSION}")
