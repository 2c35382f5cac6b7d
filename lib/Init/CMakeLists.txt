add_cfgc_library(cfgcInit
  Catalog.cpp Cover.cpp Fit.cpp Guess.cpp IgnoreRules.cpp Imports.cpp
  Init.cpp PathHints.cpp Servers.cpp Shape.cpp Survey.cpp
  LINK_LIBS cfgcFrontend)
