add_cfgc_library(cfgcEditor
  Actions.cpp Analysis.cpp Completion.cpp Cursor.cpp Definition.cpp
  Ensembles.cpp Folding.cpp Formatting.cpp Hover.cpp Outline.cpp
  LINK_LIBS cfgcEdit cfgcFormat)
