//===- Caffe.cpp - The table entry for Caffe nets and solvers -------------===//
#include "Caffe.h"
#include "RuleInputs.h"

#include "cfgc/Basic/Suggest.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::dialect;

static constexpr llvm::StringLiteral protoText =
#include "caffe.proto.inc"
    ;

/// What Keras and PyTorch call these, and the short forms that layers' names
/// have.
static constexpr schema::Hints::Synonym synonyms[] = {
    {"conv_param", "convolution_param"},
    {"deconvolution_param", "convolution_param"},
    {"pool_param", "pooling_param"},
    {"fc_param", "inner_product_param"},
    {"kernel", "kernel_size"},
    {"padding", "pad"},
    {"filters", "num_output"},
    {"out_channels", "num_output"},
    {"learning_rate", "base_lr"},
    {"AVERAGE", "AVE"},
    {"MEAN", "AVE"}};

static constexpr schema::Hints hints{synonyms,
                                     "if the file is for a fork of Caffe, give "
                                     "the fork's caffe.proto with --proto"};

static constexpr BuiltinSchema schemas[] = {
    {"caffe", "caffe.NetParameter", "caffe.proto", protoText, hints},
    {"caffe-solver", caffe::solverMessage, "caffe.proto", protoText, hints}};

static constexpr const Rule *rules[] = {
#define RULE CFGC_LIST_RULE
#include "Rules.def"
};

static bool hasOnlyComments(StringRef text) {
  StringRef rest = text;
  rest.consume_front(byteOrderMark);
  syntax::scanLeadingComments(text, [&](StringRef comment) {
    rest = text.substr(comment.end() - text.begin());
  });
  return rest.trim().empty();
}

/// Whether \p name is a field of \p type that is misspelt, or still being
/// typed.
static bool isNearlyField(StringRef name, const schema::MessageType &type) {
  return llvm::any_of(type.fields, [&](const schema::Field &field) {
    NameMatcher matcher(name);
    return field.name.starts_with(name) ||
           (matcher.consider(field.name) && matcher.isTypo());
  });
}

/// Nets and solvers share an extension, with each other and with other files,
/// such as label maps. The majority of the first top-level fields decides.
static const BuiltinSchema *
schemaForFile(StringRef path, const SourceBuffer *text, FileSystem &) {
  if (!text || !path.ends_with_insensitive(".prototxt"))
    return nullptr;
  const auto &[net, solver] = schemas;
  const schema::MessageType &netType = net.root(), &solverType = solver.root();
  constexpr unsigned maxCounted = 32;
  unsigned total = 0, named = 0, inNet = 0, inSolver = 0;
  StringRef besideName;
  syntax::scanTopLevelNames(text->text(), [&](StringRef name) {
    if (name == "name")
      ++named;
    else
      besideName = name;
    inNet += netType.find(name) != nullptr;
    inSolver += solverType.find(name) != nullptr;
    return ++total != maxCounted;
  });
  if (2 * std::max(inNet, inSolver) < total ||
      (total == 0 && !hasOnlyComments(text->text())))
    return nullptr;
  // Nearly every schema has a `name`, so that alone does not make half a net.
  if (inNet == named && inSolver == 0 && !besideName.empty() &&
      !isNearlyField(besideName, netType))
    return nullptr;
  return inSolver > inNet ? &solver : &net;
}

const schema::MessageType &caffe::stockLayerType(bool isLegacy) {
  static const schema::MessageType &net = schemas[0].root();
  return *net.find(isLegacy ? "layers" : "layer")->message;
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

static constexpr StringRef summaryKinds[] = {"layer", "blob"};
static constexpr Command commands[] = {
    {"summary", caffe::summarize, summaryKinds}};
static constexpr Output outputs[] = {
    {.format = "dot", .prepare = [](const Unit &unit) {
       return printerOf(caffe::drawGraph(unit));
     }}};

namespace cfgc::dialect {
extern constinit const Dialect caffeDialect{.schemas = schemas,
                                            .rules = rules,
                                            .schemaForFile = schemaForFile,
                                            .check = check,
                                            .ruleInputs = caffe::inputs::table,
                                            .commands = commands,
                                            .outputs = outputs};
} // namespace cfgc::dialect
