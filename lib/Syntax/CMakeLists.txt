add_cfgc_library(cfgcSyntax
  LINK_LIBS cfgcBasic PRIVATE cfgc::antlr)

# GRAMMAR Proto

cfgc_add_grammar(cfgcSyntax Json RECOVER member element)

# GRAMMAR TextProto
