add_cfgc_library(cfgcLSP
  Message.cpp OpenFiles.cpp Publisher.cpp Requests.cpp Server.cpp Text.cpp
  LINK_LIBS cfgcEditor cfgc::lsp)
