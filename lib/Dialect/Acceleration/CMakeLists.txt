add_cfgc_library(cfgcAcceleration
  LINK_LIBS cfgcEmit cfgcPasses)
