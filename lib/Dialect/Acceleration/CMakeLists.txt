add_cfgc_library(cfgcAcceleration
  LINK_LIBS cfgcEmit cfgcPasses PRIVATE cfgc::re2)
cfgc_add_grammar(cfgcAcceleration Acceleration)
cfgc_add_grammar(cfgcAcceleration Regex)
cfgc_embed_text(cfgcAcceleration acceleration.proto)
