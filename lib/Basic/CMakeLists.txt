add_cfgc_library(cfgcBasic
  Arena.cpp DiagnosticPrinter.cpp Diagnostics.cpp Directory.cpp Format.cpp
  MappedFile.cpp NameNumbers.cpp Numbers.cpp OutputFile.cpp Rules.cpp SourceLines.cpp
  SourceManager.cpp Suggest.cpp TemporaryFile.cpp Unicode.cpp Wording.cpp)
