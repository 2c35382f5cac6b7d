add_cfgc_library(cfgcEmit
  Attributes.cpp Binary.cpp DiagnosticFormats.cpp DiagnosticPrinter.cpp
  Cpp/Code.cpp Cpp/Header.cpp Cpp/Identifiers.cpp Cpp/Model.cpp
  Cpp/Root.cpp Cpp/Shield.cpp Cpp/Size.cpp Cpp/Support.cpp Cpp/Symbols.cpp
  Cpp/TypeWriter.cpp Cpp/ValueWriter.cpp Cpp/Variables.cpp Cpp/Versions.cpp
  Dot.cpp Json.cpp JsonForm.cpp
  JsonWriter.cpp Report.cpp TextProto.cpp WellKnownText.cpp WireOrder.cpp
  LINK_LIBS cfgcIR)
target_include_directories(cfgcEmit PRIVATE .)
cfgc_embed_text(cfgcEmit
  Cpp/Support/Members.txt Cpp/Support/Printing.txt Cpp/Support/Reflection.txt)
cfgc_compile_apart(Cpp Cpp/*.cpp)
target_compile_definitions(cfgcEmit PRIVATE CFGC_VERSION="${PROJECT_VERSION}")
