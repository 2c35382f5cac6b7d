add_cfgc_library(cfgcSyntax
  LINK_LIBS cfgcBasic PRIVATE cfgc::antlr)

cfgc_add_grammar(cfgcSyntax Proto
  RECOVER fileStatement member oneofMember extension enumMember serviceMember)

cfgc_add_grammar(cfgcSyntax Json RECOVER member element)

cfgc_add_grammar(cfgcSyntax TextProto RECOVER field nextElement)

foreach(group Json Proto ReferenceParser TextProto)
  cfgc_compile_apart(${group} ${group}*.cpp)
endforeach()
