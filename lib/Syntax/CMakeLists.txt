add_cfgc_library(cfgcSyntax
  AST.cpp Brackets.cpp CommonErrors.cpp Encoding.cpp Excerpt.cpp
  HereDocuments.cpp JsonErrors.cpp JsonParser.cpp JsonStrings.cpp Layout.cpp
  NumberLiterals.cpp Proto.cpp ProtoErrors.cpp ProtoOptions.cpp
  ReferenceParser.cpp Repair.cpp StringLiterals.cpp SyntaxError.cpp
  Templates.cpp TextProto.cpp TextProtoEditor.cpp TextProtoErrors.cpp
  TextProtoTokenErrors.cpp Typos.cpp Wire.cpp
  LINK_LIBS cfgcBasic PRIVATE cfgc::antlr)

cfgc_add_grammar(cfgcSyntax Proto
  RECOVER fileStatement member oneofMember extension enumMember serviceMember)

cfgc_add_grammar(cfgcSyntax Json RECOVER member element
  INLINE member element value key scalar
  USUAL [=[: "text" , 12 12.5 0.5 0 { } [ ]]=])

cfgc_add_grammar(cfgcSyntax TextProto RECOVER field nextElement
  INLINE field name nextElement scalar atom negated negatedAtom strings
  USUAL [=[: "text" 12 12.5 0.5 0 1.5e-5 , name } { [ ]]=])

foreach(group Json Proto ReferenceParser TextProto)
  cfgc_compile_apart(${group} ${group}*.cpp)
endforeach()
target_sources(cfgcSyntax PRIVATE StringScan.cpp Tree.cpp)
