add_cfgc_library(cfgcAcceleration
  Acceleration.cpp Automaton.cpp Check.cpp Dfa.cpp
  Errors.cpp Fixer.cpp Lookup.cpp Match.cpp Reader.cpp Regex.cpp Scanner.cpp
  Shadowing.cpp
  LINK_LIBS cfgcEmit cfgcPasses cfgcRegex)
cfgc_add_grammar(cfgcAcceleration Acceleration)
cfgc_embed_text(cfgcAcceleration acceleration.proto)
