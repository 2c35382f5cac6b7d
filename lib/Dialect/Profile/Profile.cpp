//===- Profile.cpp - The table entry for Arm NN profiles ------------------===//
#include "Profile.h"
#include "cfgc/Syntax/Json.h"

using namespace cfgc;
using namespace cfgc::dialect;

static constexpr llvm::StringLiteral protoText =
#include "armnn_profile.proto.inc"
    ;

static constexpr BuiltinSchema profileSchema{
    "armnn-profile", "cfgc.armnn.Profile", "armnn_profile.proto", protoText};

static constexpr const Rule *rules[] = {
#define RULE CFGC_LIST_RULE
#include "Rules.def"
};

static constexpr Language language{.name = "armnn-profile",
                                   .read = profile::readLog,
                                   .parse = profile::parseLog,
                                   .scanStrings = syntax::scanJsonStrings,
                                   .schema = &profileSchema,
                                   .resembles = profile::resembles};

static constexpr StringRef summaryKinds[] = {"workload", "kernel", "layer"};

static Printer prepareLayout(const Unit &unit) {
  return
      [root = unit.root](raw_ostream &os) { profile::printLayout(root, os); };
}

static constexpr Command commands[] = {
    {"summary", profile::summarize, summaryKinds}};
static constexpr Output outputs[] = {
    {.format = "json", .style = "armnn", .prepare = prepareLayout}};

namespace cfgc::dialect {
extern constinit const Dialect profileDialect{.schemas = {&profileSchema, 1},
                                              .rules = rules,
                                              .language = &language,
                                              .check = profile::check,
                                              .commands = commands,
                                              .outputs = outputs};
} // namespace cfgc::dialect
