add_cfgc_library(cfgcPasses
  LINK_LIBS cfgcSema PRIVATE cfgcEmit)

cfgc_add_grammar(cfgcPasses Path)
