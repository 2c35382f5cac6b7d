add_cfgc_library(cfgcFormat
  Comments.cpp Fingerprint.cpp Formatter.cpp Layout.cpp LineBreaks.cpp
  LINK_LIBS cfgcSyntax)
cfgc_tune_for_parsing(cfgcFormat)
