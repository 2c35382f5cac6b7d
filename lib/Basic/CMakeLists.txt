add_cfgc_library(cfgcBasic
  Arena.cpp Diagnostics.cpp FileSystem.cpp Format.cpp NameNumbers.cpp
  Numbers.cpp Parallel.cpp Rules.cpp SourceLines.cpp SourceManager.cpp
  Suggest.cpp Unicode.cpp Wording.cpp)
