add_cfgc_library(cfgcProject
  ProjectFile.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_embed_text(cfgcProject project.proto)
