add_cfgc_library(cfgcSema
  LINK_LIBS cfgcIR)
