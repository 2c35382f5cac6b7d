add_cfgc_library(cfgcProfile
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_embed_text(cfgcProfile armnn_profile.proto)
