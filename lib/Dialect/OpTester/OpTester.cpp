//===- OpTester.cpp - The table entry for Paddle op-tester specs ----------===//
#include "OpTester.h"

using namespace cfgc;
using namespace cfgc::dialect;

static constexpr llvm::StringLiteral protoText =
#include "op_tester.proto.inc"
    ;

static constexpr BuiltinSchema schemas[] = {
    {"op-tester", "cfgc.optest.ConfigList", "op_tester.proto", protoText}};

static constexpr const Rule *rules[] = {
#define RULE CFGC_LIST_RULE
#include "Rules.def"
};

/// No rule looks beyond its own config.
static constexpr RuleInputs ruleInputs[] = {{"", rules}};

static constexpr StringRef extensions[] = {".optest"};

static constexpr Language language{.name = "op-tester",
                                   .extensions = extensions,
                                   .read = optest::read,
                                   .parse = optest::parse,
                                   .scan = optest::scan,
                                   .scanComments = optest::scanComments,
                                   .schema = schemas,
                                   .resembles = optest::resembles,
                                   .isWalked = true,
                                   .readsMappedFiles = true};

namespace cfgc::dialect {
extern constinit const Dialect opTesterDialect{.schemas = schemas,
                                               .rules = rules,
                                               .language = &language,
                                               .check = optest::check,
                                               .ruleInputs = ruleInputs};
} // namespace cfgc::dialect
