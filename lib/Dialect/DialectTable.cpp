//===- DialectTable.cpp - The one place that names the dialects -----------===//
#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/Literals.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::dialect;

namespace cfgc::dialect {
extern const Dialect tritonDialect, caffeDialect, accelerationDialect,
    opTesterDialect, profileDialect;
} // namespace cfgc::dialect

ArrayRef<const Dialect *> dialect::allDialects() {
  static constexpr const Dialect *dialects[] = {
      &tritonDialect, &caffeDialect, &accelerationDialect, &opTesterDialect,
      &profileDialect};
  return dialects;
}

static bool resemblesJson(StringRef text) {
  text = text.take_front(4096).ltrim();
  return text.consume_front("{") &&
         (text.ltrim().starts_with("\"") || text.ltrim().starts_with("}"));
}

static bool resemblesTextProto(StringRef text) {
  // The language that a Markdown fence names would pass for a field.
  if (text.ltrim().starts_with("```"))
    return false;
  bool hasField = false;
  syntax::scanTopLevelNames(text, [&](StringRef name) {
    StringRef rest = text.drop_front(name.end() - text.begin()).ltrim();
    hasField = rest.starts_with(":") || rest.starts_with("{");
    return false;
  });
  return hasField;
}

static bool resemblesBinary(StringRef text) {
  return llvm::any_of(text.take_front(64),
                      [](char byte) { return byte > 0 && byte < '\t'; });
}

static constexpr StringRef textExtensions[] = {
    ".txtpb", ".pbtxt", ".prototxt", ".textproto", ".textpb", ".pb.txt"};
static constexpr StringRef jsonExtensions[] = {".json"};
static constexpr StringRef binaryExtensions[] = {".binpb", ".pb"};

static constexpr Language coreLanguages[] = {
    {.name = "textproto",
     .extensions = textExtensions,
     .read = sema::readTextProto,
     .parse = syntax::parseTextProto,
     .scanComments = syntax::scanTextProtoComments,
     .scanStrings = syntax::scanTextProtoStrings,
     .resembles = resemblesTextProto,
     .isWalked = true,
     .readsMappedFiles = true},
    {.name = "json",
     .extensions = jsonExtensions,
     .read = sema::readJson,
     .parse = syntax::parseJson,
     .scanStrings = syntax::scanJsonStrings,
     .resembles = resemblesJson},
    {.name = "binpb",
     .extensions = binaryExtensions,
     .read = sema::readBinary,
     .resembles = resemblesBinary,
     .isBinary = true}};

std::vector<const Language *> dialect::allLanguages() {
  std::vector<const Language *> languages;
  llvm::append_range(languages, llvm::make_pointer_range(coreLanguages));
  for (const Dialect *dialect : allDialects())
    if (dialect->language)
      languages.push_back(dialect->language);
  return languages;
}

std::vector<const BuiltinSchema *> dialect::allSchemas() {
  std::vector<const BuiltinSchema *> schemas;
  for (const Dialect *dialect : allDialects())
    llvm::append_range(schemas, llvm::make_pointer_range(dialect->schemas));
  return schemas;
}

std::vector<const Rule *> dialect::allRules() {
  std::vector<const Rule *> rules = coreRules().vec();
  for (const Dialect *dialect : allDialects())
    llvm::append_range(rules, dialect->rules);
  return rules;
}

const Dialect *dialect::dialectOf(const schema::MessageType &root) {
  for (const Dialect *dialect : allDialects())
    for (const BuiltinSchema &schema : dialect->schemas)
      if (schema.rootMessage == root.fullName)
        return dialect;
  return nullptr;
}
