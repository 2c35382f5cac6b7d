add_cfgc_library(cfgcOpTester
  AstBuilder.cpp Lowering.cpp OpTester.cpp Scanner.cpp Skimming.cpp
  TreeRules.cpp ValueErrors.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_add_grammar(cfgcOpTester OpTester)
cfgc_embed_text(cfgcOpTester op_tester.proto)
