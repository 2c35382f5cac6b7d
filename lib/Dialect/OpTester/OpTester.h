//===- OpTester.h - The parts of the op-tester dialect --------------------===//
#pragma once

#include "cfgc/Dialect/Dialect.h"

namespace cfgc::rule {
#define RULE CFGC_DEFINE_RULE
#include "Rules.def"
} // namespace cfgc::rule

namespace cfgc::dialect::optest {
/// Calls back with the nodes of each config: a Message without a name, whose
/// fields are Words or, for `input` and `attrs`, Messages of Words. A LoD is a
/// Word too, and so is any other text in braces, which is Malformed. A
/// config that a syntax error cut short has an Error before its End.
void parseConfigs(SourceBuffer &buffer, syntax::ParseContext context,
                  bool warnsOfComments,
                  function_ref<void(ArrayRef<syntax::Node>)> onConfig);

/// The root is a List of the configs.
void parse(SourceBuffer &buffer, syntax::NodeSink &sink,
           syntax::ParseContext context);
void scanComments(StringRef text, function_ref<void(StringRef)> onComment);
std::unique_ptr<sema::Scanner> scan(const sema::Scanner::Input &input);
bool resembles(StringRef text);

/// The rest of \p text from the first `{` in column 1 at or after \p from. Its
/// very first byte does not count.
StringRef findNextConfig(StringRef text, const char *from);

ir::Message read(SourceBuffer &buffer, const schema::MessageType &type,
                 const sema::Context &context);
void check(const Unit &unit);

inline constexpr StringRef configKeys[] = {
    "op_type",           "input", "attrs", "repeat", "profile", "device_id",
    "print_debug_string"};

/// The fields of the schema, looked up once.
struct Fields {
  explicit Fields(const schema::MessageType &root) : root(root) {}

  const schema::MessageType &root;
  /// False for a user's schema of the same name that lacks one.
  bool isComplete = true;

  const schema::Field *configs = find(&root, "configs");
  const schema::Field *opType = find(configs, "op_type");
  const schema::Field *inputs = find(configs, "inputs");
  const schema::Field *attrs = find(configs, "attrs");
  const schema::Field *attrName = find(attrs, "key");
  const schema::Field *attrValue = find(attrs, "value");
  const schema::Field *repeat = find(configs, "repeat");
  const schema::Field *name = find(inputs, "name");
  const schema::Field *dtype = find(inputs, "dtype");
  const schema::Field *initializer = find(inputs, "initializer");
  const schema::Field *filename = find(inputs, "filename");
  const schema::Field *dims = find(inputs, "dims");
  const schema::Field *lod = find(inputs, "lod");
  const schema::Field *offsets = find(lod, "offsets");

private:
  const schema::Field *find(const schema::MessageType *type, StringRef key) {
    const schema::Field *field = type ? type->find(key) : nullptr;
    isComplete &= field != nullptr;
    return field;
  }
  const schema::Field *find(const schema::Field *parent, StringRef key) {
    return find(parent ? parent->message : nullptr, key);
  }
};
} // namespace cfgc::dialect::optest
