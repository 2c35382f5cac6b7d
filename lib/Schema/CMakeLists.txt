add_cfgc_library(cfgcSchema
  LINK_LIBS cfgcSyntax)
