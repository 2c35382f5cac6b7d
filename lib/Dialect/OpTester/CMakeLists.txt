add_cfgc_library(cfgcOpTester
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_add_grammar(cfgcOpTester OpTester)
cfgc_embed_text(cfgcOpTester op_tester.proto)
