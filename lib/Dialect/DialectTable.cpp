//===- DialectTable.cpp - The one place that names the dialects -----------===//
#include "cfgc/Dialect/Dialect.h"

using namespace cfgc;
using namespace cfgc::dialect;

namespace cfgc::dialect {
extern const Dialect tritonDialect, caffeDialect, accelerationDialect,
    opTesterDialect, profileDialect, projectDialect;
} // namespace cfgc::dialect

ArrayRef<const Dialect *> dialect::allDialects() {
  static constexpr const Dialect *dialects[] = {
      &tritonDialect,   &caffeDialect,   &accelerationDialect,
      &opTesterDialect, &profileDialect, &projectDialect};
  return dialects;
}

const Command *Dialect::findCommand(StringRef name) const {
  const Command *found = std::ranges::find(commands, name, &Command::name);
  return found == commands.end() ? nullptr : found;
}

const Output *Dialect::findOutput(StringRef format) const {
  const Output *found = std::ranges::find(outputs, format, &Output::format);
  return found == outputs.end() ? nullptr : found;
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
      if (schema.rootMessage == root.fullName && !root.isInferred())
        return dialect;
  return nullptr;
}

const BuiltinSchema *dialect::schemaOfFileName(StringRef path,
                                               const SourceBuffer *text,
                                               FileSystem &files) {
  for (const Dialect *dialect : allDialects())
    if (dialect->schemaForFile)
      if (const BuiltinSchema *schema =
              dialect->schemaForFile(path, text, files))
        return schema;
  return nullptr;
}
