add_cfgc_library(cfgcIR
  Builder.cpp MapOrder.cpp Message.cpp Repeats.cpp WindowSort.cpp
  LINK_LIBS cfgcSchema)
