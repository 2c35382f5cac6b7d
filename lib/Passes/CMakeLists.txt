add_cfgc_library(cfgcPasses
  Defaults.cpp Flatten.cpp KeptKeys.cpp Overlay.cpp Pairing.cpp Path.cpp
  PathBinding.cpp PathCursor.cpp PathEdit.cpp PathStack.cpp PathWalk.cpp
  Placeholders.cpp Select.cpp
  LINK_LIBS cfgcSema)

cfgc_add_grammar(cfgcPasses Path)
