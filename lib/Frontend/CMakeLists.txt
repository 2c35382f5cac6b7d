add_cfgc_library(cfgcFrontend
  Checker.cpp Document.cpp Languages.cpp Reading.cpp SchemaChoice.cpp Walker.cpp
  Workspace.cpp
  LINK_LIBS cfgcDialect)
