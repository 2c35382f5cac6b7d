add_cfgc_library(cfgcOpTester
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_add_grammar(cfgcOpTester OpTester
  INLINE section block field sectionNamedField value)
cfgc_embed_text(cfgcOpTester op_tester.proto)
