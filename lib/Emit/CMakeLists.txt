add_cfgc_library(cfgcEmit
  LINK_LIBS cfgcIR)
cfgc_embed_text(cfgcEmit Cpp/Support.txt)
cfgc_compile_apart(Cpp Cpp/*.cpp)
