add_cfgc_library(cfgcProfile
  LINK_LIBS cfgcEmit cfgcPasses)
