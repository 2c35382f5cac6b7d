add_cfgc_library(cfgcAcceleration
  Acceleration.cpp Automaton.cpp Backport.cpp Check.cpp Dfa.cpp Engine.cpp
  Errors.cpp Fixer.cpp Lookup.cpp Match.cpp Reader.cpp Regex.cpp Shadowing.cpp
  LINK_LIBS cfgcEmit cfgcPasses PRIVATE cfgc::re2)
cfgc_add_grammar(cfgcAcceleration Acceleration)
cfgc_add_grammar(cfgcAcceleration Regex)
cfgc_embed_text(cfgcAcceleration acceleration.proto)
