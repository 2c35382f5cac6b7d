add_cfgc_library(cfgcCaffe
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_embed_text(cfgcCaffe caffe.proto)
