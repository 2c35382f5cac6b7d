add_cfgc_library(cfgcCEL
  Literals.cpp Parser.cpp
  CheckCalls.cpp CheckNames.cpp CheckOperators.cpp Checker.cpp Type.cpp
  Collections.cpp Compare.cpp Evaluator.cpp Fields.cpp Inputs.cpp Json.cpp Operations.cpp
  Patterns.cpp
  Functions/Arithmetic.cpp Functions/Conversions.cpp Functions/Functions.cpp
  Functions/Lists.cpp Functions/Strings.cpp Functions/Times.cpp
  LINK_LIBS cfgcIR PRIVATE cfgcEmit cfgcRegex)
target_include_directories(cfgcCEL PRIVATE .)
cfgc_add_grammar(cfgcCEL CEL)
