add_cfgc_library(cfgcIR
  Builder.cpp Duplicates.cpp MapOrder.cpp Message.cpp Text.cpp WindowSort.cpp
  LINK_LIBS cfgcSchema)
