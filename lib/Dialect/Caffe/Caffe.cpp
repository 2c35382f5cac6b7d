//===- Caffe.cpp - The table entry for Caffe nets and solvers -------------===//
#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::dialect;

static constexpr llvm::StringLiteral protoText =
#include "caffe.proto.inc"
    ;

static constexpr BuiltinSchema schemas[] = {
    {"caffe", "caffe.NetParameter", "caffe.proto", protoText},
    {"caffe-solver", "caffe.SolverParameter", "caffe.proto", protoText}};

/// Nets and solvers share an extension, so the first field decides.
static const BuiltinSchema *schemaForFile(StringRef path,
                                          const SourceBuffer *text) {
  if (!text || !path.ends_with_insensitive(".prototxt"))
    return nullptr;
  const auto &[net, solver] = schemas;
  const BuiltinSchema *chosen = &net;
  syntax::scanTopLevelNames(text->text(), [&](StringRef name) {
    bool isInNet = net.root().find(name);
    bool isInSolver = solver.root().find(name);
    if (!isInNet)
      chosen = isInSolver ? &solver : nullptr;
    return isInNet && isInSolver;
  });
  return chosen;
}

namespace cfgc::dialect {
extern constinit const Dialect caffeDialect{.schemas = schemas,
                                            .schemaForFile = schemaForFile};
} // namespace cfgc::dialect
