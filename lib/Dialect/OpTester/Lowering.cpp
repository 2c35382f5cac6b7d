//===- Lowering.cpp - From the op-tester AST to the IR --------------------===//
#include "OpTester.h"
#include "ValueErrors.h"

#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/Names.h"
#include "cfgc/Syntax/NumberLiterals.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::optest;
using syntax::Node;
using syntax::NodeKind;

namespace {
class Lowering {
public:
  Lowering(const SourceBuffer &buffer, const schema::MessageType &type,
           const sema::Context &context)
      : buffer(buffer), context(context), diags(context.diags), fields(type),
        builder(context.arena, context.diags) {
    if (buffer.isMapped())
      builder.copyStringsOutOf(buffer.text());
    builder.open(type, buffer.start());
  }

  void lowerConfig(ArrayRef<Node> nodes);
  ir::Message finish() { return builder.close(); }

private:
  /// What is known of the config or input being lowered.
  struct Scope {
    const schema::Field &required;
    bool hasRequired = false;
    bool mayLackRequired = false; ///< Because of an error that was reported.
    const Node *dims = nullptr;
    const Node *lod = nullptr;
  };

  void lowerSetting(const Node &node, Scope &scope);
  const Node *lowerInput(const Node *node);
  void lowerInputField(const Node &node, Scope &scope);
  const Node *gatherAttrs(const Node *node);
  void lowerAttrs();
  void close(const Scope &scope, SourceLoc loc);

  void lowerString(StringRef text, SourceLoc loc, const schema::Field &field);
  void lowerInteger(Node node, const schema::Field &field);
  void lowerChoice(const Node &node, const schema::Field &field);
  void lowerDims(const Node &node);
  LLVM_ATTRIBUTE_NOINLINE void lowerLod(const Node &node);

  bool checkIsWord(const Node &node);
  bool checkIsFirst(const Node &node, const Node *&first);
  LLVM_ATTRIBUTE_NOINLINE void reportUnknownKey(const Node &node, Scope &scope);

  const SourceBuffer &buffer;
  const sema::Context &context;
  DiagnosticEngine &diags;
  Fields fields;
  ir::Builder builder;

  SmallVector<const Node *> attrs; ///< From all `attrs` blocks of the config.
  bool isCutShort = false;         ///< Whether the config had a syntax error.
};
} // namespace

static constexpr StringRef inputKeys[] = {"name",     "dtype", "initializer",
                                          "filename", "dims",  "lod"};

/// The decimal integer, with any sign, at the start of \p text. Empty if none.
static StringRef takeInteger(StringRef text) {
  const char *digits =
      text.data() + (text.starts_with('-') || text.starts_with('+'));
  const char *end = findByte<ByteRange{'9' + 1, '0' - 1}>(digits);
  return text.take_front(end == digits ? 0 : end - text.data());
}

/// Drops the sign, and the zeros that would make it octal in text format.
static StringRef significantDigits(StringRef integer) {
  while (integer.size() > 1 && integer[0] < '1')
    integer = integer.drop_front();
  return integer;
}

[[gnu::flatten]] void Lowering::lowerConfig(ArrayRef<Node> nodes) {
  isCutShort = nodes.end()[-2].kind == NodeKind::Error;
  builder.open(*fields.configs, nodes[0].loc());
  Scope scope{*fields.opType};
  for (const Node *node = &nodes[1]; node->kind != NodeKind::End; ++node) {
    if (node->kind == NodeKind::Word)
      lowerSetting(*node, scope);
    else if (node->opens())
      node = node->name() == "input" ? lowerInput(node) : gatherAttrs(node);
  }
  lowerAttrs();
  scope.mayLackRequired |= isCutShort;
  close(scope, nodes[0].loc());
  buffer.releaseUpTo(buffer.text().data() +
                     (nodes[0].loc().offset - buffer.start().offset));
}

void Lowering::close(const Scope &scope, SourceLoc loc) {
  if (scope.mayLackRequired && !scope.hasRequired)
    builder.addInvalid(scope.required, loc);
  builder.close();
}

void Lowering::lowerSetting(const Node &node, Scope &scope) {
  const schema::Field *field =
      fields.configs->message->byTextName().findPadded(node.name());
  if (node.name() == "input" || field == fields.attrs) {
    diags.report(node.valueRange, rule::Syntax, "expected '{{' after '{}'",
                 node.name());
  } else if (!field || field == fields.inputs) {
    reportUnknownKey(node, scope);
  } else if (field != fields.opType) {
    lowerInteger(node, *field);
  } else if (checkIsWord(node)) {
    lowerString(node.text(), node.loc(), *field);
    scope.hasRequired = true;
  } else {
    scope.mayLackRequired = true;
  }
}

/// Returns the block's End.
const Node *Lowering::lowerInput(const Node *node) {
  SourceLoc brace = node->valueRange.begin;
  builder.open(*fields.inputs, brace);
  Scope scope{*fields.name};
  for (++node; node->kind != NodeKind::End; ++node) {
    if (node->kind == NodeKind::Word)
      lowerInputField(*node, scope);
    else
      scope.mayLackRequired = true;
  }
  close(scope, brace);
  return node;
}

void Lowering::lowerInputField(const Node &node, Scope &scope) {
  const schema::Field *field =
      fields.inputs->message->byTextName().findPadded(node.name());
  if (!field) {
    // A block that was left open takes in the keys of its config.
    if (!isCutShort || !llvm::is_contained(configKeys, node.name()))
      reportUnknownKey(node, scope);
  } else if (field == fields.dims) {
    if (checkIsFirst(node, scope.dims))
      lowerDims(node);
  } else if (field == fields.lod) {
    if (checkIsFirst(node, scope.lod))
      lowerLod(node);
  } else if (!checkIsWord(node)) {
    scope.mayLackRequired |= field == fields.name;
  } else if (field->enumeration) {
    lowerChoice(node, *field);
  } else {
    lowerString(node.text(), node.loc(), *field);
    scope.hasRequired |= field == fields.name;
  }
}

/// Returns the block's End.
const Node *Lowering::gatherAttrs(const Node *node) {
  for (++node; node->kind != NodeKind::End; ++node) {
    if (node->kind != NodeKind::Word ||
        (isCutShort && llvm::is_contained(configKeys, node->name())))
      continue;
    if (!syntax::isIdentifier(node->name()))
      diags.report(node->nameRange, rule::Syntax,
                   "expected the name of an attribute, found '{}'",
                   node->name());
    else if (checkIsWord(*node))
      attrs.push_back(node);
  }
  return node;
}

void Lowering::lowerAttrs() {
  llvm::sort(attrs, [](const Node *left, const Node *right) {
    return std::pair(left->name(), left) < std::pair(right->name(), right);
  });
  for (auto [index, attr] : llvm::enumerate(attrs)) {
    if (index + 1 != attrs.size() && attrs[index + 1]->name() == attr->name()) {
      sema::checkUtf8(attr->text(), *fields.attrValue, attr->valueRange, diags);
      diags
          .report(attrs[index + 1]->nameRange, rule::OptestDuplicateAttr,
                  "attribute '{}' is set twice; the last value wins",
                  attr->name())
          .note(attr->nameRange, "the value '{}' is lost", attr->text());
      continue;
    }
    builder.open(*fields.attrs, attr->loc());
    builder.addString(*fields.attrName, attr->loc(), attr->name(),
                      /*isVerbatim=*/true);
    lowerString(attr->text(), attr->loc(), *fields.attrValue);
    builder.close();
  }
  attrs.clear();
}

void Lowering::lowerString(StringRef text, SourceLoc loc,
                           const schema::Field &field) {
  // The scan also stops at whatever ends a word.
  bool isVerbatim =
      findByte<ByteRange{'{', ' '}, ByteRange{';', ';'}, ByteRange{'"', '"'},
               ByteRange{'\\', '\\'}>(text.data()) >= text.end();
  if (!isVerbatim && !sema::checkUtf8(text, field, buffer.rangeOf(text), diags))
    return builder.addInvalid(field, loc);
  if (!isVerbatim && context.isLinting)
    checkOddWord(text, field, buffer, diags);
  builder.addString(field, loc, text, isVerbatim);
}

void Lowering::lowerInteger(Node node, const schema::Field &field) {
  StringRef digits = node.text();
  if (takeInteger(digits).size() != digits.size()) {
    if (digits[0] != '{' || checkIsWord(node))
      reportBadInteger(node, field, diags);
    return builder.addInvalid(field, node.loc());
  }
  node.kind = NodeKind::Decimal;
  node.flags = digits[0] == '-' ? Node::Negative : 0;
  digits = significantDigits(digits);
  node.textData = digits.data();
  node.textSize = digits.size();
  sema::bindScalar(node, field, builder, diags);
}

void Lowering::lowerChoice(const Node &node, const schema::Field &field) {
  StringRef name = node.text();
  bool isDtype = &field == fields.dtype;
  const schema::EnumValue *value = field.enumeration->byName().findPadded(name);
  if (!value && isDtype)
    value = field.enumeration->find(llvm::StringSwitch<StringRef>(name)
                                        .Case("int", "int32")
                                        .Case("long", "int64")
                                        .Case("float", "fp32")
                                        .Case("double", "fp64")
                                        .Default(name));
  if (value)
    return builder.addNumber(field, node.loc(), value->number);

  reportUnknownChoice(node, field, isDtype, diags);
  builder.addInvalid(field, node.loc());
}

void Lowering::lowerDims(const Node &node) {
  StringRef rest = node.text();
  StringRef text, outOfRange;
  do {
    text = takeInteger(rest);
    if (text.empty())
      break;
    rest = rest.drop_front(text.size());
    uint64_t dim =
        syntax::decodeInteger(significantDigits(text)).value_or(UINT64_MAX);
    if (dim <= (text[0] == '-' ? 0U : INT32_MAX))
      builder.addNumber(*fields.dims, node.loc(), dim);
    else if (outOfRange.empty())
      outOfRange = text;
  } while (rest.consume_front("x"));

  if (text.empty() || !rest.empty())
    reportBadDims(node, diags);
  else if (!outOfRange.empty())
    diags.report(buffer.rangeOf(outOfRange), rule::OutOfRange,
                 "a dim lies between 0 and {}, but this is {}", INT32_MAX,
                 outOfRange);
}

void Lowering::lowerLod(const Node &node) {
  StringRef text = node.text();
  if (node.has(Node::Malformed) || text[0] != '{')
    return reportBadLod(node, diags);
  for (StringRef level : llvm::split(text.drop_back(2), '}')) {
    builder.open(*fields.lod, node.loc());
    while (!(level = level.drop_until(llvm::isDigit)).empty()) {
      StringRef digits = level.take_while(llvm::isDigit);
      SourceRange range = buffer.rangeOf(digits);
      lowerInteger({nullptr, digits.data(), 0, range.size, range.begin, range},
                   *fields.offsets);
      level = level.drop_front(digits.size());
    }
    builder.close();
  }
}

bool Lowering::checkIsWord(const Node &node) {
  bool hasBraces = node.text()[0] == '{';
  if (!node.has(Node::Malformed) && !hasBraces)
    return true;
  diags.report(node.valueRange, rule::Syntax,
               "the value of '{}' is one word, without {}", node.name(),
               hasBraces ? "braces" : "spaces");
  return false;
}

/// For `dims` and `lod`, which are lists in the tree and so would be joined.
bool Lowering::checkIsFirst(const Node &node, const Node *&first) {
  if (!first) {
    first = &node;
    return true;
  }
  diags
      .report(node.nameRange, rule::DuplicateField,
              "'{}' is given twice, but takes only one value", node.name())
      .note(first->nameRange, "its first value is here");
  return false;
}

void Lowering::reportUnknownKey(const Node &node, Scope &scope) {
  bool isInConfig = &scope.required == fields.opType;
  ArrayRef<StringRef> keys = configKeys;
  ArrayRef<StringRef> otherKeys = inputKeys;
  if (!isInConfig)
    std::swap(keys, otherKeys);
  DiagnosticBuilder diagnostic = diags.report(
      node.nameRange, rule::UnknownField, context.severityOfUnknown(),
      "{} has no key '{}'", isInConfig ? "a config" : "an input", node.name());

  StringRef nearest = nearestName(node.name(), keys);
  if (llvm::is_contained(otherKeys, node.name()))
    diagnostic.note(node.nameRange, "it belongs {} an 'input' block",
                    isInConfig ? "inside" : "outside");
  else if (!nearest.empty())
    diagnostic.suggest(nearest);
  else
    diagnostic.note(node.nameRange, "its keys are {}", joinQuoted(keys, "and"));
  scope.mayLackRequired |=
      nearest == scope.required.name && !context.ignoresUnknown;
}

ir::Message optest::read(SourceBuffer &buffer, const schema::MessageType &type,
                         const sema::Context &context) {
  Lowering lowering(buffer, type, context);
  parseConfigs(buffer, context, context.isLinting && !context.isVerifying,
               [&](ArrayRef<Node> config) { lowering.lowerConfig(config); });
  return lowering.finish();
}
