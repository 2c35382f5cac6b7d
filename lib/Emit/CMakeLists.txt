add_cfgc_library(cfgcEmit
  LINK_LIBS cfgcIR)
