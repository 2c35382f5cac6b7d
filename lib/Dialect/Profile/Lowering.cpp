//===- Lowering.cpp - From a profile's JSON to the typed tree -------------===//
#include "Profile.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Sema/JsonScalars.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace cfgc;
using namespace cfgc::dialect;
using schema::Field;
using schema::MessageType;
using syntax::Node;
using syntax::NodeKind;

/// A key without its id.
static StringRef labelOf(const Node &member) {
  auto [label, id] = member.name().rsplit(profile::idMark);
  return isDigits(id) ? label : member.name();
}

static bool isObject(const Node &node) {
  return node.kind == NodeKind::Message;
}

namespace {
/// A whole AST, because "type" may be the last member of its object.
class Tree {
public:
  explicit Tree(ArrayRef<Node> nodes) : nodes(nodes), sizes(nodes.size(), 1) {
    SmallVector<uint32_t> open;
    for (auto [index, node] : llvm::enumerate(nodes)) {
      if (node.opens()) {
        open.push_back(index);
      } else if (node.kind == NodeKind::End) {
        uint32_t opener = open.pop_back_val();
        sizes[opener] += index - opener;
      }
    }
  }

  /// The members of an object, or the elements of an array.
  auto childrenOf(const Node &parent) const {
    SmallVector<const Node *, 8> children;
    for (const Node *child = &parent + 1; child->kind != NodeKind::End;
         child += sizes[child - nodes.begin()])
      children.push_back(child);
    return children;
  }

private:
  ArrayRef<Node> nodes;
  std::vector<uint32_t> sizes; ///< Of the subtree at each node.
};

using Members = ArrayRef<const Node *>;

class Lowering {
public:
  Lowering(ArrayRef<Node> nodes, const MessageType &profile,
           const sema::Context &context)
      : tree(nodes), profile(profile), event(*profile.find("events")->message),
        measurements(*event.find("measurements")), context(context),
        diags(context.diags), builder(context.arena, diags),
        scalars(builder, context) {}

  ir::Message lowerProfiles(const Node &array, SourceLoc start);

private:
  void lowerRoot(const Node &root);
  void lowerTimed(const Node &object, const MessageType &parent);
  void lowerEvent(const Node &object, Members members,
                  const MessageType &parent, bool hasType);
  void lowerMeasurement(StringRef label, SourceLoc loc, Members members);
  void lowerSamples(const Node &array, const Field &field);
  void lowerGuid(const Node &node, const Field &field);
  void lowerDetail(const Node &object);
  void lowerTensor(const Node &object, const Field &tensors);
  void lowerShape(const Node &node, const Field &field);
  void lowerString(const Node &node, const Field &field);

  const Node *findOnce(Members members, StringRef key);
  bool expect(bool fits, const Node &node, StringRef wanted);
  void refuseMember(const Node &member, StringRef owner,
                    ArrayRef<StringRef> keys);
  void checkAttributes(Members members, StringRef owner,
                       ArrayRef<StringRef> keys);

  Tree tree;
  const MessageType &profile;
  const MessageType &event;
  const Field &measurements;
  const sema::Context &context;
  DiagnosticEngine &diags;
  ir::Builder builder;
  sema::JsonScalarBinder scalars;
};
} // namespace

/// Whether \p member is an attribute of its object. An object that has such a
/// key is a child with that label.
static bool isAttribute(const Node &member, StringRef key) {
  return member.name() == key && !isObject(member);
}

/// The attribute \p key, or null. Reports a second one.
const Node *Lowering::findOnce(Members members, StringRef key) {
  const Node *first = nullptr;
  for (const Node *member : members) {
    if (!isAttribute(*member, key))
      continue;
    if (!first)
      first = member;
    else
      diags
          .report(member->nameRange, rule::DuplicateField,
                  "'{}' is given twice", key)
          .note(first->nameRange, "the earlier one is here");
  }
  return first;
}

bool Lowering::expect(bool fits, const Node &node, StringRef wanted) {
  if (!fits)
    sema::reportJsonMismatch(
        node, node.hasName() ? formatText("'{}'", node.name()) : "this array",
        wanted, diags);
  return fits;
}

void Lowering::refuseMember(const Node &member, StringRef owner,
                            ArrayRef<StringRef> keys) {
  diags
      .report(sema::withinQuotes(member.nameRange, member.name()),
              rule::UnknownField, context.severityOfUnknown(),
              "{} has no member '{}'", owner, member.name())
      .suggest(member.name(), keys);
}

/// For an object that has only the attributes \p keys, and no children.
void Lowering::checkAttributes(Members members, StringRef owner,
                               ArrayRef<StringRef> keys) {
  for (const Node *member : members)
    if (!llvm::is_contained(keys, member->name()))
      refuseMember(*member, owner, keys);
    else
      expect(!isObject(*member), *member,
             member->name() == "raw" ? "an array" : "a string");
}

ir::Message Lowering::lowerProfiles(const Node &array, SourceLoc start) {
  builder.open(profile, start);
  for (const Node *outer : tree.childrenOf(array))
    for (const Node *member : tree.childrenOf(*outer))
      if (member->name() != "ArmNN")
        refuseMember(*member, "a profile", {});
      else if (expect(isObject(*member), *member, "an object"))
        lowerRoot(*member);
  return builder.close();
}

void Lowering::lowerRoot(const Node &root) {
  for (const Node *member : tree.childrenOf(root)) {
    if (isObject(*member))
      lowerTimed(*member, profile);
    else if (member->name() != "Graph")
      refuseMember(*member, "'ArmNN'", {"Graph"});
    else if (expect(member->kind == NodeKind::List, *member, "an array"))
      for (const Node *element : tree.childrenOf(*member))
        if (expect(isObject(*element), *element, "objects"))
          lowerDetail(*element);
  }
}

/// An event or a measurement. Before 19.08 only the label tells them apart.
void Lowering::lowerTimed(const Node &object, const MessageType &parent) {
  static constexpr StringRef types[] = {"Event", "Measurement"};
  auto members = tree.childrenOf(object);
  const Node *type = findOnce(members, "type");
  if (type && !expect(type->kind == NodeKind::String, *type, "a string"))
    return;
  if (type && !llvm::is_contained(types, type->text())) {
    diags
        .report(sema::withinQuotes(type->valueRange, type->text()),
                rule::UnknownEnumValue, "'type' is {}, not '{}'",
                joinQuoted(types), type->text())
        .suggest(type->text(), types);
    return;
  }
  if (type ? type->text() == "Event" : !profile::isKernelTimer(object.name()))
    lowerEvent(object, members, parent, type != nullptr);
  else if (&parent == &event)
    lowerMeasurement(labelOf(object), object.loc(), members);
  else
    diags.report(object.nameRange, rule::TypeMismatch,
                 "'ArmNN' holds events; a measurement belongs in one of them");
}

void Lowering::lowerEvent(const Node &object, Members members,
                          const MessageType &parent, bool hasType) {
  builder.open(*parent.find("events"), object.loc());
  builder.addString(*event.find("label"), object.loc(), labelOf(object));
  if (const Node *guid = findOnce(members, "GUID"))
    lowerGuid(*guid, *event.find("guid"));

  // Before 19.08 an event has its wall clock time in itself.
  auto isOwnTime = [&](const Node *member) {
    return !hasType &&
           (isAttribute(*member, "raw") || isAttribute(*member, "unit"));
  };
  if (auto own = llvm::filter_to_vector(members, isOwnTime); !own.empty())
    lowerMeasurement(profile::wallClockLabel, object.loc(), own);

  for (const Node *member : members) {
    if (isObject(*member))
      lowerTimed(*member, event);
    else if (member->name() != "type" && member->name() != "GUID" &&
             !isOwnTime(member))
      refuseMember(*member, "an event", {"type", "GUID"});
  }
  builder.close();
}

void Lowering::lowerMeasurement(StringRef label, SourceLoc loc,
                                Members members) {
  const MessageType &type = *measurements.message;
  builder.open(measurements, loc);
  builder.addString(*type.find("label"), loc, label);
  if (const Node *raw = findOnce(members, "raw"))
    lowerSamples(*raw, *type.find("raw"));
  if (const Node *unit = findOnce(members, "unit"))
    lowerString(*unit, *type.find("unit"));
  checkAttributes(members, "a measurement", {"type", "raw", "unit"});
  builder.close();
}

void Lowering::lowerSamples(const Node &array, const Field &field) {
  if (!expect(array.kind == NodeKind::List, array, "an array"))
    return;
  for (const Node *sample : tree.childrenOf(array))
    if (sample->kind == NodeKind::Float || sample->kind == NodeKind::Decimal)
      scalars.bind(*sample, field);
    else
      sema::reportJsonMismatch(*sample, "'raw'", "numbers", diags);
}

void Lowering::lowerGuid(const Node &node, const Field &field) {
  if (expect(node.kind == NodeKind::String && isDigits(node.text()), node,
             "decimal digits in a string"))
    scalars.bind(node, field);
}

void Lowering::lowerString(const Node &node, const Field &field) {
  if (!expect(node.kind == NodeKind::String, node, "a string"))
    builder.addInvalid(field, node.loc());
  else if (field.enumeration)
    scalars.bindEnumName(node, field);
  else
    scalars.bind(node, field);
}

void Lowering::lowerDetail(const Node &object) {
  const Field &details = *profile.find("details");
  const MessageType &type = *details.message;
  const Field &parameters = *type.find("parameters");
  auto members = tree.childrenOf(object);
  builder.open(details, object.loc());
  if (const Node *name = findOnce(members, "Name"))
    lowerString(*name, *type.find("name"));
  if (const Node *guid = findOnce(members, "GUID"))
    lowerGuid(*guid, *type.find("guid"));
  for (const Node *member : members) {
    if (isObject(*member)) {
      lowerTensor(*member, *type.find("tensors"));
    } else if (member->name() != "Name" && member->name() != "GUID") {
      builder.open(parameters, member->loc());
      builder.addString(*parameters.message->find("name"), member->loc(),
                        member->name());
      lowerString(*member, *parameters.message->find("value"));
      builder.close();
    }
  }
  builder.close();
}

void Lowering::lowerTensor(const Node &object, const Field &tensors) {
  const MessageType &type = *tensors.message;
  auto members = tree.childrenOf(object);
  builder.open(tensors, object.loc());
  builder.addString(*type.find("name"), object.loc(), object.name());
  if (const Node *shape = findOnce(members, "Shape"))
    lowerShape(*shape, *type.find("shape"));
  if (const Node *dataType = findOnce(members, "DataType"))
    lowerString(*dataType, *type.find("data_type"));
  checkAttributes(members, "a tensor", {"Shape", "DataType", "Num Dims"});
  builder.close();
}

void Lowering::lowerShape(const Node &node, const Field &field) {
  StringRef list = node.kind == NodeKind::String ? node.text() : "";
  bool hasBrackets = list.consume_front("[") && list.consume_back("]");
  SmallVector<StringRef> sizes;
  if (!list.empty())
    list.split(sizes, ',');
  for (StringRef &size : sizes)
    size = size.trim(' ');
  if (!expect(hasBrackets && llvm::all_of(sizes, isDigits), node,
              "a string such as \"[1,224,224,3]\""))
    return;
  for (StringRef size : sizes) {
    Node dimension = node;
    dimension.textData = size.data();
    dimension.textSize = size.size();
    scalars.bind(dimension, field);
  }
}

ir::Message profile::readLog(SourceBuffer &log, const MessageType &type,
                             const sema::Context &context) {
  unsigned earlierErrors = context.diags.errorCount();
  syntax::NodeCollector ast;
  // Growing would cost 30%, whereas unused capacity costs nothing.
  constexpr size_t shortestTypicalLine = 16, plenty = size_t{1} << 22;
  ast.nodes.reserve(std::min(log.text().size() / shortestTypicalLine, plenty));
  parseLog(log, ast, context);
  // What a syntax error dropped would be reported again, as missing.
  if (context.diags.errorCount() != earlierErrors)
    return ir::Message();
  return Lowering(ast.nodes, type, context)
      .lowerProfiles(ast.nodes.front(), log.start());
}
