add_cfgc_library(cfgcPasses
  Defaults.cpp Flatten.cpp KeptKeys.cpp Overlay.cpp Pairing.cpp
  Path.cpp PathBinding.cpp PathWalk.cpp Placeholders.cpp Select.cpp Set.cpp PathStack.cpp
  LINK_LIBS cfgcSema PRIVATE cfgcEmit)

cfgc_add_grammar(cfgcPasses Path)
