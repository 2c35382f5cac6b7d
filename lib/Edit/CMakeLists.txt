add_cfgc_library(cfgcEdit
  Edit.cpp Fixes.cpp ItemEditor.cpp Outline.cpp Placeholders.cpp Reading.cpp Reconcile.cpp
  Rename.cpp Text.cpp ValuePrinter.cpp WriteChanges.cpp
  LINK_LIBS cfgcDiff cfgcFrontend)
