add_cfgc_library(cfgcTriton
  BackendRules.cpp ConnectionRules.cpp Placeholders.cpp
  Config.cpp DataFlow.cpp Defaults.cpp Drawing.cpp EnsembleRules.cpp Fields.cpp
  DirectoryRules.cpp MemberRules.cpp Members.cpp ModelRules.cpp Repository.cpp
  SchedulerRules.cpp Summary.cpp TensorRules.cpp Triton.cpp UniquenessRules.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_embed_text(cfgcTriton model_config.proto)
