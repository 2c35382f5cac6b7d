add_cfgc_library(cfgcSchema
  BuiltinFiles.cpp Comments.cpp Defaults.cpp DescriptorSet.cpp Fields.cpp
  FileCache.cpp ImportPaths.cpp Linker.cpp Loader.cpp Pool.cpp Schema.cpp
  SymbolTable.cpp TypeIndex.cpp
  LINK_LIBS cfgcSyntax)

file(GLOB builtin_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  WellKnown/google/protobuf/*.proto)
cfgc_embed_text(cfgcSchema ${builtin_files})
cfgc_compile_apart(DescriptorSet DescriptorSet.cpp)
