//===- Triton.cpp - The table entry for Triton model configs --------------===//
#include "cfgc/Dialect/Dialect.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::dialect;

static constexpr BuiltinSchema schemas[] = {{
    "triton",
    "inference.ModelConfig",
    "model_config.proto",
#include "model_config.proto.inc"
}};

static const BuiltinSchema *schemaForFile(StringRef path, const SourceBuffer *) {
  return llvm::sys::path::filename(path) == "config.pbtxt" ? schemas : nullptr;
}

namespace cfgc::dialect {
extern constinit const Dialect tritonDialect{.schemas = schemas,
                                             .schemaForFile = schemaForFile};
} // namespace cfgc::dialect
