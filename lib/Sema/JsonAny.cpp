//===- JsonAny.cpp - Binding an Any, wherever its "@type" stands ----------===//
#include "JsonBinder.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Sema/Scalars.h"

using namespace cfgc;
using namespace cfgc::sema;
using schema::Field;
using schema::MessageType;
using schema::WellKnown;
using syntax::Node;
using syntax::NodeKind;

static constexpr StringRef typeKey = "@type";

bool HeldNodes::add(const Node &node) {
  uint32_t index = held.size();
  held.push_back({node});
  if (node.name() == typeKey && !held[open.back()].typeIndex)
    held[open.back()].typeIndex = index;
  if (node.opens())
    open.push_back(index);
  else if (node.kind == NodeKind::End)
    open.pop_back();
  return open.empty() || held[0].typeIndex;
}

void JsonBinder::beginAny(const Node &node, const MessageType &any) {
  push(Frame::Untyped, node).type = &any;
  if (!replayed)
    return held.start(node);
  const Node *typeMember = held.typeOf(*replayed);
  if (!typeMember && replayed[1].node.kind != NodeKind::End)
    diags.report(node.valueRange, rule::MissingRequired,
                 "an Any needs a '@type' that says what it holds");
  resolveAny(typeMember);
}

void JsonBinder::hold(const Node &node) {
  if (!held.add(node))
    return;
  // Begin again, now that the type can be looked up.
  Frame untyped = frames.pop_back_val();
  depthBeforeNode = untyped.outerDepth;
  replayed = held.all().begin();
  beginAny(replayed->node, *untyped.type);
  while (++replayed != held.all().end())
    take(replayed->node);
  replayed = nullptr;
}

void JsonBinder::refuseTypeUrl(const Node &typeMember) {
  StringRef url = typeMember.text();
  auto [prefix, name] = url.rsplit('/');
  if (!prefix.empty() && !name.empty())
    return reportUnknownType(name, typeMember.valueRange.begin, *rootType.pool,
                             context);
  diags
      .report(withinQuotes(typeMember.valueRange, url), rule::UnknownField,
              context.severityOfUnknown(), "the type of an Any needs a prefix")
      .suggest(schema::typeUrlOf(url.ltrim('/')));
}

/// Decides what the members of the Untyped frame are.
void JsonBinder::resolveAny(const Node *typeMember) {
  Frame &frame = frames.back();
  const MessageType &any = *frame.type;
  frame.kind = Frame::Skipped;
  if (!typeMember)
    return;
  if (typeMember->kind != NodeKind::String) {
    reportJsonMismatch(*typeMember, "'@type'", "a type URL", diags);
    return;
  }
  StringRef url = typeMember->text();
  const MessageType *type = schema::resolveTypeUrl(*rootType.pool, url);
  if (!type)
    return refuseTypeUrl(*typeMember);
  frame.type = type;
  frame.field = &any.valueField();
  frame.typeLoc = typeMember->loc();
  builder.addString(any.urlField(), frame.typeLoc, url,
                    typeMember->has(Node::Verbatim));
  if (type->wellKnown != WellKnown::None)
    frame.kind = Frame::Boxed;
  else if (openPayload(typeMember->valueRange, frame.typeLoc, *type,
                       *frame.field))
    frame.kind = Frame::Fields;
}

bool JsonBinder::openPayload(SourceRange range, SourceLoc loc,
                             const MessageType &type, const Field &valueField) {
  if (!checkDepth(range))
    return false;
  builder.open(type, loc);
  payloads.emplace_back(builder.depth(), &valueField);
  return true;
}

/// Whether \p member is a "@type" of the open `Any`. Reports a second one.
bool JsonBinder::isTypeOfAny(const Node &member) {
  SourceLoc first = frames.back().typeLoc;
  if (!first || member.name() != typeKey)
    return false;
  if (member.loc() != first)
    diags
        .report(member.nameRange, rule::DuplicateField,
                "'@type' is given twice")
        .note(first, "the earlier one is here");
  return true;
}

void JsonBinder::bindBoxed(const Node &node) {
  if (isTypeOfAny(node))
    return skip(node);
  Frame &frame = frames.back();
  frame.isEmpty = false;
  if (node.name() != "value")
    diags.report(node.nameRange, rule::UnknownField,
                 context.severityOfUnknown(),
                 "an Any that holds a {} has no '{}', only '@type' and 'value'",
                 frame.type->name(), node.name());
  else if (openPayload(node.valueRange, node.loc(), *frame.type, *frame.field))
    return bindWellKnown(node, *frame.type);
  skip(node);
}
