add_cfgc_library(cfgcCaffe
  Caffe.cpp Drawing.cpp GraphRules.cpp Layer.cpp LayerRules.cpp
  LayoutShapes.cpp LossShapes.cpp Net.cpp NetRules.cpp NeuronShapes.cpp Shape.cpp
  ShapeInference.cpp ShapeQuery.cpp SolverRules.cpp SourceShapes.cpp States.cpp
  Summary.cpp WindowShapes.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_embed_text(cfgcCaffe caffe.proto)
