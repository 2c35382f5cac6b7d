//===- Caffe.cpp - The table entry for Caffe nets and solvers -------------===//
#include "Caffe.h"

#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::dialect;

static constexpr llvm::StringLiteral protoText =
#include "caffe.proto.inc"
    ;

static constexpr BuiltinSchema schemas[] = {
    {"caffe", "caffe.NetParameter", "caffe.proto", protoText},
    {"caffe-solver", caffe::solverMessage, "caffe.proto", protoText}};

static constexpr const Rule *rules[] = {
#define RULE CFGC_LIST_RULE
#include "Rules.def"
};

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

std::unique_ptr<caffe::Net> caffe::buildNet(const Unit &unit,
                                            StringRef command) {
  if (!isSolver(unit))
    return Net::build(unit.root, &unit.context.diags);
  unit.context.diags.report({}, rule::Usage,
                            "'{}' is a Caffe solver, and {} needs a net",
                            unit.path, command);
  return nullptr;
}

static void check(const Unit &unit) {
  if (caffe::isSolver(unit))
    caffe::checkSolver(unit);
  else
    caffe::checkNet(unit.root, unit);
}

namespace cfgc::dialect {
extern constinit const Dialect caffeDialect{.schemas = schemas,
                                            .rules = rules,
                                            .schemaForFile = schemaForFile,
                                            .check = check,
                                            .summarize = caffe::summarize,
                                            .drawGraph = caffe::drawGraph};
} // namespace cfgc::dialect
