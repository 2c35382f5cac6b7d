add_cfgc_library(cfgcDiff ChangeOutput.cpp Diff.cpp UnifiedDiff.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
