add_cfgc_library(cfgcOpTester
  Lowering.cpp OpTester.cpp Parser.cpp TreeRules.cpp ValueErrors.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_add_grammar(cfgcOpTester OpTester
  INLINE section block field sectionNamedField value
  USUAL [[name: name 12 input: { }]])
cfgc_embed_text(cfgcOpTester op_tester.proto)
