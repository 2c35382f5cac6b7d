add_cfgc_library(cfgcTriton
  BackendRules.cpp Config.cpp ConnectionRules.cpp DataFlow.cpp Defaults.cpp
  DirectoryRules.cpp Drawing.cpp EnsembleRules.cpp MemberRules.cpp
  Members.cpp ModelRules.cpp Placeholders.cpp Repository.cpp SchedulerRules.cpp
  Summary.cpp TensorRules.cpp Triton.cpp UniquenessRules.cpp
  LINK_LIBS cfgcEmit cfgcPasses)
cfgc_embed_text(cfgcTriton model_config.proto)
