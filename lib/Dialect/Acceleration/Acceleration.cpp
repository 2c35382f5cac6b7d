//===- Acceleration.cpp - The table entry for TFLite acceleration configs -===//
#include "Acceleration.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::acceleration;

SourceRange Text::rangeOf(StringRef piece, const SourceManager &sources) const {
  if (!loc)
    return {};
  auto [buffer, offset] = sources.decompose(loc);
  if (!buffer->text().substr(offset).starts_with(text))
    return loc;
  return {{uint32_t(loc.offset + (piece.begin() - text.begin()))},
          uint32_t(piece.size())};
}

StringRef acceleration::leadingDashOf(StringRef pattern) {
  for (StringRef dash : {"\u2010", "\u2011", "\u2013", "\u2014", "\u2212"})
    if (pattern.starts_with(dash))
      return pattern.take_front(dash.size());
  return {};
}

Entry acceleration::entryOf(ir::Value element) {
  auto textOf = [&](StringRef name) {
    ir::Value value = element[name];
    return Text{value.asString(), value ? value.loc() : element.loc()};
  };
  return {textOf("pattern"), textOf("value"), element.loc(),
          element["deny"].asBool()};
}

std::vector<Entry> acceleration::entriesOf(ir::Message config) {
  ir::Values rules = config.all("rules");
  std::vector<Entry> entries;
  entries.reserve(rules.size());
  for (ir::Value element : rules)
    entries.push_back(entryOf(element));
  return entries;
}

namespace cfgc::dialect::acceleration {
static constexpr llvm::StringLiteral protoText =
#include "acceleration.proto.inc"
    ;

static constexpr BuiltinSchema schemas[] = {{"acceleration",
                                             "cfgc.acceleration.Config",
                                             "acceleration.proto", protoText}};

static constexpr const Rule *rules[] = {
#define RULE CFGC_LIST_RULE
#include "Rules.def"
};

static constexpr StringRef extensions[] = {".accel"};

static constexpr Language language{.name = "acceleration",
                                   .extensions = extensions,
                                   .read = read,
                                   .parse = parse,
                                   .scan = scan,
                                   .scanComments = scanComments,
                                   .schema = schemas,
                                   .resembles = resembles,
                                   .isWalked = true};
static constexpr Command commands[] = {{"match", match}};
static constexpr Output outputs[] = {
    {.format = "cpp", .constants = headerConstants}};
} // namespace cfgc::dialect::acceleration

namespace cfgc::dialect {
extern constinit const Dialect accelerationDialect{
    .schemas = acceleration::schemas,
    .rules = acceleration::rules,
    .language = &acceleration::language,
    .check = acceleration::check,
    .commands = acceleration::commands,
    .outputs = acceleration::outputs};
} // namespace cfgc::dialect
