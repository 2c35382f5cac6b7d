add_cfgc_library(cfgcEdit
  Edit.cpp Fixes.cpp ItemEditor.cpp Outline.cpp Reading.cpp Reconcile.cpp
  Rename.cpp ValuePrinter.cpp WriteChanges.cpp
  LINK_LIBS cfgcDiff cfgcFrontend)
