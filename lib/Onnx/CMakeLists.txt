add_cfgc_library(cfgcOnnx FieldScanner.cpp Signature.cpp LINK_LIBS cfgcSyntax)
