add_cfgc_library(cfgcIR
  LINK_LIBS cfgcSchema)
