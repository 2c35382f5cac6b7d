add_cfgc_library(cfgcBasic
  Arena.cpp Diagnostics.cpp FileSystem.cpp FileWindow.cpp Format.cpp Glob.cpp
  Numbers.cpp Parallel.cpp Repeats.cpp Rules.cpp SourceLines.cpp
  SourceManager.cpp Suggest.cpp TextOverlay.cpp Time.cpp Unicode.cpp
  Wording.cpp)
