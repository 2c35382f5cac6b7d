add_cfgc_library(cfgcSema
  BinaryAny.cpp BinaryReader.cpp FieldNames.cpp Inference.cpp JsonAny.cpp
  JsonBinder.cpp JsonScalars.cpp JsonScanner.cpp JsonWellKnown.cpp Required.cpp
  Scalars.cpp Scanner.cpp TextBinder.cpp TextScanner.cpp WrongKind.cpp
  LINK_LIBS cfgcIR)
cfgc_tune_for_parsing(cfgcSema)
