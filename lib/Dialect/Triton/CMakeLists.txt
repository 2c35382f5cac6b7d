add_cfgc_library(cfgcTriton
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_embed_text(cfgcTriton model_config.proto)
