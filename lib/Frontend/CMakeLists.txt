add_cfgc_library(cfgcFrontend
  Checker.cpp Damage.cpp Document.cpp Header.cpp Project.cpp ProjectFinder.cpp Reading.cpp
  SchemaCache.cpp SchemaChoice.cpp TypeSearch.cpp Walker.cpp WalkRepositories.cpp
  Workspace.cpp
  LINK_LIBS cfgcCustom cfgcDialect)
