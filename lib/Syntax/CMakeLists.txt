add_cfgc_library(cfgcSyntax
  AST.cpp CommonErrors.cpp Encoding.cpp NumberLiterals.cpp
  StringLiterals.cpp SyntaxError.cpp Templates.cpp Tree.cpp Wire.cpp
  Json/JsonBuilder.cpp Json/JsonErrors.cpp Json/JsonStrings.cpp
  Proto/Proto.cpp Proto/ProtoErrors.cpp Proto/ProtoOptions.cpp
  Repair/Brackets.cpp Repair/Excerpt.cpp Repair/Layout.cpp Repair/Repair.cpp
  Repair/Typos.cpp
  TextProto/HereDocuments.cpp TextProto/TextProto.cpp
  TextProto/TextProtoBuilder.cpp TextProto/TextProtoEditor.cpp
  TextProto/TextProtoErrors.cpp TextProto/TextProtoNameErrors.cpp
  TextProto/TextProtoTokenErrors.cpp
  LINK_LIBS cfgcBasic)
target_include_directories(cfgcSyntax PRIVATE .)

foreach(language Json Proto TextProto)
  cfgc_add_grammar(cfgcSyntax ${language})
  cfgc_compile_apart(${language} ${language}/*.cpp)
endforeach()

# Outside the unity groups, it is compiled by itself.
if(CFGC_ANTLR)
  target_sources(cfgcSyntax PRIVATE ReferenceParser.cpp)
  target_link_libraries(cfgcSyntax PRIVATE cfgc::antlr)
endif()
