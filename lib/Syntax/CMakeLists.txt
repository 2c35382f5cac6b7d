add_cfgc_library(cfgcSyntax
  LINK_LIBS cfgcBasic PRIVATE cfgc::antlr)

# GRAMMAR Proto

# GRAMMAR Json

# GRAMMAR TextProto
