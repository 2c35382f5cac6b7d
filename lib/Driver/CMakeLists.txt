add_cfgc_library(cfgcDriver
  About.cpp ChangeOutput.cpp Check.cpp Compilation.cpp Compile.cpp
  Completion.cpp Depfile.cpp DiagnosticFormats.cpp DiagnosticOutput.cpp Diff.cpp
  Driver.cpp Expectation.cpp Get.cpp Golden.cpp OptionTable.cpp Options.cpp
  Reports.cpp SchemaChoice.cpp Session.cpp UnifiedDiff.cpp Verify.cpp Walk.cpp
  LINK_LIBS cfgcDialect)
target_compile_definitions(cfgcDriver PRIVATE CFGC_VERSION="${PROJECT_VERSION}")
