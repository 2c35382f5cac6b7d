add_cfgc_library(cfgcCaffe
  Caffe.cpp Drawing.cpp GraphRules.cpp Layer.cpp LayerRules.cpp Net.cpp
  NetRules.cpp SolverRules.cpp States.cpp Summary.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_embed_text(cfgcCaffe caffe.proto)
