add_cfgc_library(cfgcDialect
  BuiltinSchema.cpp
  DialectTable.cpp
  Support/Fields.cpp
  Languages.cpp
  LINK_LIBS cfgcEmit cfgcPasses)

foreach(name Acceleration Caffe OpTester Profile Project Triton)
  add_subdirectory(${name})
  # A dialect loads its schemas through this library, hence the cycle.
  target_link_libraries(cfgcDialect PRIVATE cfgc${name})
  target_link_libraries(cfgc${name} PRIVATE cfgcDialect)
endforeach()
