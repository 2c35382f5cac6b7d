//===- Reading.cpp - The message of a text that has holes -----------------===//
#include "Reading.h"
#include "Outline.h"
#include "cfgc/Edit/Placeholders.h"
#include "cfgc/Edit/Text.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::edit;

/// \p buffer, or a copy in which each placeholder that stands for whole fields
/// is one unknown field of the same size, such as `___:0`.
static SourceBuffer &withoutFieldPlaceholders(SourceBuffer &buffer,
                                              SourceManager &sources) {
  std::vector<Edit> edits;
  for (auto [text, role] : findPlaceholders(buffer.text()))
    if (role == Placeholder::WholeFields && text.starts_with("${"))
      edits.push_back({size_t(text.begin() - buffer.text().begin()),
                       text.size(), std::string(text.size() - 2, '_') + ":0"});
  return edits.empty() ? buffer
                       : sources.addText(buffer.name(),
                                         Text(buffer.text(), std::move(edits)));
}

/// Different placeholders get different values, so that they do not become one
/// key of a map.
static std::string standInFor(const schema::Field &field, StringRef written) {
  if (field.enumeration && !field.enumeration->values.empty())
    return field.enumeration->values[0].name.str();
  if (field.isMessage() || field.kind == schema::Kind::Bool)
    return field.isMessage() ? "{}" : "false";
  std::string number = std::to_string(llvm::xxh3_64bits(written) % INT32_MAX);
  return field.isText() ? '"' + number + '"' : number;
}

void Reading::findStandIns(const syntax::Tree &tree,
                           const syntax::TreeNode &node, ir::Message parent,
                           const SourceManager &sources) {
  Outline outline(tree, node);
  if (parent.type().wellKnown == schema::WellKnown::Any &&
      parent.isExpandedAny()) {
    if (const syntax::TreeNode *content = outline.items.front().node)
      findStandIns(tree, *content, parent.unpacked(), sources);
    return;
  }
  llvm::DenseMap<size_t, ir::Value> byOffset;
  for (ir::Values values : parent.fields())
    for (ir::Value value : values)
      if (value.loc() && value.isValid())
        byOffset[sources.decompose(value.loc()).second] = value;
  for (const Item &item : outline.items)
    if (const schema::Field *field = findField(parent.type(), item.name))
      forEachValue(tree, item, [&](const Item &written) {
        ir::Value value = byOffset.lookup(written.begin);
        if (value && written.node && field->isMessage()) {
          findStandIns(tree, *written.node, value.asMessage(), sources);
        } else if (!value && !written.node) {
          StringRef text =
              tree.text().slice(written.valueBegin, written.valueEnd);
          standIns.push_back(
              {written.valueBegin, text.size(), standInFor(*field, text)});
          unknownFields.try_emplace(field->name, buffer->locOf(text.data()));
        }
        if (llvm::any_of(parent.fields(), [&](ir::Values other) {
              return field->inOneof() && field->excludes(*other.field());
            }))
          displacedFields.try_emplace(field->name,
                                      buffer->locOf(item.name.data()));
      });
}

Reading::Reading(SourceBuffer &text, const schema::MessageType &type,
                 const sema::Context &context)
    : buffer(&withoutFieldPlaceholders(text, context.diags.sources())) {
  SourceManager &sources = context.diags.sources();
  DiagnosticEngine diags(sources);
  sema::Context quiet{{diags, context.arena}};
  message = sema::readTextProto(*buffer, type, quiet);
  if (!diags.hasErrors() || !message)
    return;

  syntax::Tree tree = syntax::parseTextProtoTree(buffer->text());
  hasSyntaxErrors = llvm::any_of(tree.allNodes(),
                                 std::mem_fn(&syntax::TreeNode::isIncomplete));
  if (hasSyntaxErrors)
    return;
  findStandIns(tree, tree.root(), message, sources);
  if (standIns.empty())
    return;
  if (SourceBuffer *edited = sources.addEdited(*buffer, standIns, diags))
    message = sema::readTextProto(*edited, type, quiet);
}
