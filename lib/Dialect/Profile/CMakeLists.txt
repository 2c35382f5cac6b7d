add_cfgc_library(cfgcProfile
  Layout.cpp Log.cpp Lowering.cpp Profile.cpp Rules.cpp Summary.cpp
  TimeReport.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_embed_text(cfgcProfile armnn_profile.proto)
