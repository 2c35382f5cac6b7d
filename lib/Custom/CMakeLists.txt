add_cfgc_library(cfgcCustom
  Plan.cpp Reader.cpp RuleSet.cpp Run.cpp Visitor.cpp
  LINK_LIBS cfgcCEL PRIVATE cfgcEmit)
