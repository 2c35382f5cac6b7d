add_cfgc_library(cfgcOpTester
  Lowering.cpp OpTester.cpp Parser.cpp TreeRules.cpp ValueErrors.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_add_grammar(cfgcOpTester OpTester)
cfgc_embed_text(cfgcOpTester op_tester.proto)
