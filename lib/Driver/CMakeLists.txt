add_cfgc_library(cfgcDriver
  DiskFileSystem.cpp Driver.cpp GroupChecker.cpp MappedFile.cpp Query.cpp
  Session.cpp UnfilledTemplate.cpp Where.cpp
  Commands/Changes.cpp Commands/Check.cpp Commands/Compile.cpp Commands/Diff.cpp
  Commands/Edit.cpp Commands/Eval.cpp Commands/Format.cpp Commands/Get.cpp
  Commands/Header.cpp Commands/Init.cpp Commands/List.cpp Commands/Lsp.cpp
  Commands/Render.cpp Commands/Reports.cpp
  Git/GitProcess.cpp Git/GitRepository.cpp Git/Revision.cpp
  Options/About.cpp Options/CommandTable.cpp Options/Completion.cpp
  Options/Conflicts.cpp Options/Help.cpp Options/OptionSetters.cpp
  Options/OptionTable.cpp Options/Options.cpp Options/Warnings.cpp
  Output/Delivery.cpp Output/Depfile.cpp Output/Formats.cpp
  Output/OutputFile.cpp Output/Reporter.cpp Output/Rewrite.cpp
  Output/Staging.cpp Output/TemporaryFile.cpp Output/TreeCopy.cpp
  Review/Comparison.cpp Review/Templates.cpp Review/TreeDiff.cpp
  Review/TreePair.cpp
  LINK_LIBS cfgcEdit cfgcFormat cfgcInit cfgcLSP cfgcTesting)
target_include_directories(cfgcDriver PRIVATE .)
target_compile_definitions(cfgcDriver PRIVATE CFGC_VERSION="${PROJECT_VERSION}")
