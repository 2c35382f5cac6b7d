add_cfgc_library(cfgcDiff
  Alignment.cpp ChangeOutput.cpp Diff.cpp ListPairing.cpp UnifiedDiff.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
