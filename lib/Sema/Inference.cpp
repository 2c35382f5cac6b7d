//===- Inference.cpp - A schema for files that have none ------------------===//
//
// Inference has two steps. The Survey reads the nodes of every input and merges
// them into one tree of PathFacts, with an entry for each path of field names.
// TypeBuilder then turns each entry into a field. For
//
//   layer { rate: 1 }  layer { rate: 0.5 kind: CONV }
//
// `layer` occurs twice in one message, so it is repeated. Each scalar has a set
// of types that it fits, and a path keeps the intersection of those sets: `1`
// fits int64, uint64, bool and double, and `0.5` only double, so `rate` is a
// double. `kind` is an enum of the words that were seen. If the intersection is
// empty, the values become strings.
//
// The survey keeps no nodes. The input is parsed a second time to be bound.
//
//===----------------------------------------------------------------------===//
#include "cfgc/Sema/Inference.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/NumberLiterals.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace cfgc;
using schema::Kind;
using syntax::Node;
using syntax::NodeKind;

namespace {
/// The types that a scalar fits, best first.
enum Fit : uint8_t {
  FitsInt64 = 1,
  FitsUInt64 = 2,
  FitsBool = 4,
  FitsEnum = 8,
  FitsDouble = 16,
  FitsString = 32
};

/// A set of JSON types has one bit for each. All numbers are of one type.
constexpr uint16_t jsonTypeOf(NodeKind kind) {
  return 1 << unsigned(kind == NodeKind::Decimal ? NodeKind::Float : kind);
}
constexpr uint16_t jsonNull = jsonTypeOf(NodeKind::Null);

/// All that the inputs have at one path of field names.
struct PathFacts {
  StringRef name;
  bool isRepeated = false;
  bool isMessage = false; ///< The first value decides this and isScalar.
  bool isScalar = false;
  bool hasFullBool =
      false; ///< `t`, `f`, `0` and `1` alone do not make it a bool.
  bool hasBytes = false;
  uint8_t fits = 0xFF;
  uint16_t memberTypes = 0;   ///< The JSON types of its values.
  uint16_t elementTypes = 0;  ///< Those of their elements.
  size_t lastMessage = 0;     ///< The message that it was last seen in.
  SourceRange firstConflict;  ///< The first value that left no type in `fits`.
  SourceRange unescapedBytes; ///< The first string saved in another encoding.
  llvm::SmallSetVector<StringRef, 2> words;
  std::vector<PathFacts *> fields; ///< In order of first appearance.
  NameTable<PathFacts> fieldsByName;
};

class Survey final : public syntax::NodeSink {
public:
  Survey(const SourceManager &sources, bool isJson)
      : isJson(isJson), sources(sources) {}

  void take(ArrayRef<Node> nodes) override;
  void restart() override;

  std::deque<PathFacts> paths{1}; ///< The root comes first.
  bool hasRestarted = false;      ///< A restart forgets earlier inputs too.
  bool isTooWide = false;
  const bool isJson; ///< Whether all inputs are JSON.

private:
  struct Scope {
    PathFacts *path; ///< Null in a value that is skipped.
    size_t message;  ///< A serial number from 1, or 0 for a list.
  };
  PathFacts *pathOf(const Node &node);

  const SourceManager &sources;
  SmallVector<Scope, 16> scopes;
  size_t messageCount = 0;
};
} // namespace

static uint8_t fitsOfInteger(const Node &node) {
  std::optional<uint64_t> magnitude = syntax::decodeInteger(node.text());
  if (!magnitude)
    return 0;
  bool isNegative = node.isNegative();
  return (*magnitude <= uint64_t(INT64_MAX) + isNegative ? FitsInt64 : 0) |
         (isNegative ? 0 : FitsUInt64) |
         (!isNegative && *magnitude <= 1 ? FitsBool : 0) |
         (*magnitude < uint64_t{1} << 53 ? FitsDouble : 0);
}

/// Binary data is written with escapes. If the source itself is not UTF-8, the
/// string is more likely text in another encoding.
static bool isWrittenInUtf8(const Node &node, const SourceManager &sources) {
  auto [buffer, offset] = sources.decompose(node.valueRange.begin);
  return isUtf8(buffer->text().substr(offset, node.valueRange.size));
}

static void observeScalar(const Node &node, PathFacts &path,
                          const SourceManager &sources) {
  StringRef text = node.text();
  uint8_t fits = 0;
  if (node.isInteger()) {
    fits = fitsOfInteger(node);
  } else if (node.kind == NodeKind::Float) {
    fits = std::isfinite(syntax::decodeFloat(text)) ? FitsDouble : 0;
  } else if (node.kind == NodeKind::String) {
    fits = FitsString;
    if (!node.has(Node::Verbatim) && !isUtf8(text)) {
      path.hasBytes = true;
      if (!path.unescapedBytes.begin && !isWrittenInUtf8(node, sources))
        path.unescapedBytes = node.valueRange;
    }
  } else if (fits = syntax::decodeFloatWord(text) ? FitsDouble : 0;
             !node.isNegative()) {
    bool isBool = sema::decodeBoolWord(text).has_value();
    fits |= FitsEnum | (isBool ? FitsBool : 0);
    path.hasFullBool |= isBool && text.size() > 1;
    path.words.insert(text);
  } else if (!fits) {
    return; // It fits nothing, which is an error for the binder to report.
  }

  path.fits &= fits;
  // Only a later value can tell whether `t` and `0` are bools.
  if (!path.firstConflict.begin && !(path.fits & ~FitsBool) &&
      !(path.fits && path.hasFullBool))
    path.firstConflict = node.valueRange;
}

PathFacts *Survey::pathOf(const Node &node) {
  if (scopes.empty())
    return node.kind == NodeKind::Message ? &paths[0] : nullptr;
  auto [parent, message] = scopes.back();
  bool isNull = node.kind == NodeKind::Null;
  if (!parent || node.kind == NodeKind::Error || node.has(Node::HasError) ||
      (isNull && !isJson))
    return nullptr;
  if (!message) {
    parent->elementTypes |= jsonTypeOf(node.kind);
    return node.kind == NodeKind::List || isNull ? nullptr : parent;
  }

  PathFacts *path = parent->fieldsByName.findPadded(node.name());
  if (!path) {
    isTooWide |= paths.size() > limits::inferredFields;
    if (isTooWide)
      return nullptr;
    path = &paths.emplace_back(node.name());
    parent->fields.push_back(path);
    parent->fieldsByName.insert(node.name(), path);
  }
  path->memberTypes |= jsonTypeOf(node.kind);
  path->isRepeated |=
      node.kind == NodeKind::List ||
      (std::exchange(path->lastMessage, message) == message && !isJson);
  return isNull ? nullptr : path;
}

void Survey::restart() {
  paths.assign(1, {});
  scopes.clear();
  isTooWide = false;
  hasRestarted = true;
}

void Survey::take(ArrayRef<Node> nodes) {
  for (const Node &node : nodes) {
    if (node.kind == NodeKind::End) {
      scopes.pop_back();
      continue;
    }
    PathFacts *path = pathOf(node);
    if (node.kind == NodeKind::List) {
      scopes.push_back({path, 0});
    } else if (node.kind == NodeKind::Message) {
      if (path)
        path->isMessage = !path->isScalar;
      scopes.push_back(
          {path && path->isMessage ? path : nullptr, ++messageCount});
    } else if (path && !path->isMessage) {
      path->isScalar = true;
      observeScalar(node, *path, sources);
    }
  }
}

/// "conv_param" gives the type "ConvParam".
static std::string nameTypeOf(const PathFacts &path,
                              const schema::MessageType &parent) {
  std::string name = "_" + path.name.take_front(64).str();
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c); }, '_');
  name = schema::toLowerCamelCase(name);
  if (name.empty() || llvm::isDigit(name[0]))
    name.insert(0, "Field");
  return formatText("{}.{}", parent.fullName, name);
}

static Kind kindOf(const PathFacts &path, DiagnosticEngine &diags) {
  if (!path.isScalar)
    return Kind::Message;
  uint8_t fits = path.hasFullBool ? path.fits : path.fits & ~FitsBool;
  static constexpr Kind kinds[] = {Kind::Int64, Kind::UInt64, Kind::Bool,
                                   Kind::Enum, Kind::Double};
  if (size_t best = std::countr_zero(fits); best < std::size(kinds))
    return kinds[best];
  if (!fits)
    diags.report(path.firstConflict, rule::MixedTypes,
                 "no one type holds the values of '{}', so they become strings",
                 path.name);
  if (path.unescapedBytes.begin)
    diags.report(
        path.unescapedBytes, rule::InferredBytes,
        "the string is not UTF-8, so the values of '{}' become bytes, which "
        "JSON shows in base64; if it is text, save the file as UTF-8",
        path.name);
  return path.hasBytes ? Kind::Bytes : Kind::String;
}

/// Whether no one type of field holds the JSON values at \p path as they are.
static bool hasMixedJsonTypes(const PathFacts &path) {
  return std::popcount(uint16_t(path.memberTypes & ~jsonNull)) > 1 ||
         std::popcount(path.elementTypes) > 1 ||
         (path.elementTypes & (jsonNull | jsonTypeOf(NodeKind::List))) ||
         !path.fits;
}

static schema::Field &addField(StringRef name, schema::MessageType &type) {
  schema::Field &field = type.fields.emplace_back();
  field.name = name;
  if (type.isFromJson)
    field.jsonName = name;
  field.number = type.fields.size();
  field.hasPresence = true;
  return field;
}

namespace {
/// Turns what a survey found into types.
struct TypeBuilder {
  void describe(const PathFacts &path, schema::MessageType &type);
  void describeField(const PathFacts &facts, schema::MessageType &type);

  schema::Pool &pool;
  DiagnosticEngine &diags;
  bool keepsNulls;
};
} // namespace

void TypeBuilder::describeField(const PathFacts &facts,
                                schema::MessageType &type) {
  schema::Field &field = addField(facts.name, type);
  field.isRepeated = facts.isRepeated;
  field.hasPresence = !facts.isRepeated || type.isFromJson;
  field.kind = kindOf(facts, diags);
  if (field.kind == Kind::Message) {
    schema::MessageType &inner = pool.addMessage(nameTypeOf(facts, type));
    inner.parent = &type;
    field.message = &inner;
    inner.isFromJson = type.isFromJson;
    describe(facts, inner);
  } else if (field.kind == Kind::Enum) {
    schema::EnumType &words = pool.addEnum(nameTypeOf(facts, type));
    words.parent = &type;
    words.isClosed = true;
    for (StringRef word : facts.words)
      words.values.push_back({word, int32_t(words.values.size())});
    field.enumeration = &words;
  }
}

void TypeBuilder::describe(const PathFacts &path, schema::MessageType &type) {
  auto valueType = [] {
    return schema::findWellKnownMessage("google.protobuf.Value");
  };
  type.fields.reserve(path.fields.size());
  for (const PathFacts *facts : path.fields) {
    if (type.isFromJson && hasMixedJsonTypes(*facts)) {
      addField(facts->name, type).message = valueType();
      continue;
    }
    if (facts->memberTypes != jsonNull)
      describeField(*facts, type);
    if ((facts->memberTypes & jsonNull) && keepsNulls) {
      schema::Field &null = addField(facts->name, type);
      null.kind = Kind::Enum;
      null.enumeration = valueType()->find("null_value")->enumeration;
    }
  }
}

std::unique_ptr<schema::Pool> sema::inferSchema(ArrayRef<InferenceInput> inputs,
                                                syntax::ParseContext context,
                                                bool keepsNulls) {
  Arena scratch;
  Survey survey(context.sources(),
                llvm::all_of(inputs, [](const InferenceInput &input) {
                  return input.parse == syntax::parseJson;
                }));
  auto parse = [&](const InferenceInput &input, syntax::NodeSink &sink) {
    // The input is parsed again to be bound, and that reports its errors.
    DiagnosticEngine ignored(context.sources());
    input.parse(*input.buffer, sink, {ignored, scratch, context.parser});
  };
  for (const InferenceInput &input : inputs)
    parse(input, survey);
  if (survey.hasRestarted && inputs.size() > 1) {
    // One input was repaired, and its restart has discarded the others too. So
    // survey them again, each from the final nodes of its parse.
    survey.restart();
    for (const InferenceInput &input : inputs) {
      syntax::NodeCollector ast;
      parse(input, ast);
      survey.take(ast.nodes);
    }
  }
  if (survey.isTooWide) {
    context.diags.report(
        PresumedLoc{inputs[0].buffer->name().str()}, rule::Limit,
        "without a schema, at most {} different fields are read",
        limits::inferredFields);
    return nullptr;
  }

  auto pool = std::make_unique<schema::Pool>();
  schema::MessageType &root = pool->addMessage("Config");
  root.isFromJson = survey.isJson;
  TypeBuilder{*pool, context.diags, keepsNulls}.describe(survey.paths[0], root);
  pool->finish();
  return pool;
}
