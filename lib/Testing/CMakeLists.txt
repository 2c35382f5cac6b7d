add_cfgc_library(cfgcTesting Expectation.cpp Golden.cpp Verify.cpp
  LINK_LIBS cfgcDiff)
