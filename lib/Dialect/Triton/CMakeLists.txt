add_cfgc_library(cfgcTriton
  AcceleratorRules.cpp BackendRules.cpp BackendSettings.cpp Completion.cpp
  Config.cpp ConnectionRules.cpp DataFlow.cpp Defaults.cpp DirectoryRules.cpp
  Drawing.cpp EnsembleRules.cpp MemberRules.cpp Members.cpp ModelFileRules.cpp
  ModelRules.cpp OnnxLowering.cpp OnnxModels.cpp OnnxRules.cpp
  OnnxShapeRules.cpp ParameterRules.cpp Placeholders.cpp Repository.cpp
  SchedulerRules.cpp Suggestions.cpp Summary.cpp TensorRules.cpp
  TorchScriptRules.cpp Triton.cpp UniquenessRules.cpp WarmupRules.cpp
  LINK_LIBS cfgcEmit cfgcOnnx cfgcPasses)
cfgc_embed_text(cfgcTriton model_config.proto)
