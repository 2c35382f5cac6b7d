add_cfgc_library(cfgcRegex
  Backport.cpp Engine.cpp
  LINK_LIBS cfgcSyntax PRIVATE cfgc::re2)
cfgc_add_grammar(cfgcRegex Regex)
