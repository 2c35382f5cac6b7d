add_cfgc_library(cfgcOpTester
  LINK_LIBS cfgcEmit cfgcPasses)
