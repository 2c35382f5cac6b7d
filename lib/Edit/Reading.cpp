//===- Reading.cpp - The message of a text that has holes -----------------===//
#include "Reading.h"
#include "Outline.h"
#include "cfgc/Syntax/Names.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::edit;

/// A buffer for \p text in which each placeholder that stands for whole fields
/// is one unknown field of the same size, such as `___:0`.
static SourceBuffer &addWithoutFieldPlaceholders(StringRef name, StringRef text,
                                                 SourceManager &sources) {
  SourceBuffer &buffer = sources.addText(name, text);
  if (syntax::findPlaceholder(text).empty())
    return buffer;
  syntax::Tree tree = syntax::parseTextProtoTree(buffer.text());
  std::string result = text.str(), brackets = "{";
  StringRef previous;
  for (syntax::Token token = tree.significantTokenAt(0), next; !token.isEnd();
       previous = std::exchange(token, next).text()) {
    next = tree.significantTokenAt(tree.offsetOf(token.end()));
    StringRef word = token.text();
    if (word == "{" || word == "<" || word == "[")
      brackets += word;
    else if ((word == "}" || word == ">" || word == "]") && brackets.size() > 1)
      brackets.pop_back();
    else if (word.starts_with("${") && brackets.back() != '[' &&
             previous != ":" && previous != "-" &&
             !llvm::is_contained<StringRef>({":", "{", "<"}, next.text()))
      result.replace(tree.offsetOf(word.begin()), word.size(),
                     std::string(word.size() - 2, '_') + ":0");
  }
  return result == text ? buffer : sources.addText(name, result);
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

void Reading::findStandIns(const syntax::TreeNode &node, ir::Message parent,
                           const SourceManager &sources) {
  Outline outline(tree, node);
  if (parent.type().wellKnown == schema::WellKnown::Any &&
      parent.isExpandedAny()) {
    if (const syntax::TreeNode *content = outline.items.front().node)
      findStandIns(*content, parent.unpacked(), sources);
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
          findStandIns(*written.node, value.asMessage(), sources);
        } else if (!value && !written.node) {
          StringRef text =
              tree.text().slice(written.valueBegin, written.valueEnd);
          standIns.push_back(
              {written.valueBegin, text.size(), standInFor(*field, text)});
          unknownFields.try_emplace(field->name, buffer.locOf(text.data()));
        }
        if (llvm::any_of(parent.fields(), [&](ir::Values other) {
              return field->inOneof() && field->excludes(*other.field());
            }))
          displacedFields.try_emplace(field->name,
                                      buffer.locOf(item.name.data()));
      });
}

Reading::Reading(StringRef name, StringRef text,
                 const schema::MessageType &type, const sema::Context &context)
    : Reading(addWithoutFieldPlaceholders(name, text, context.diags.sources()),
              type, context) {}

Reading::Reading(SourceBuffer &buffer, const schema::MessageType &type,
                 const sema::Context &context)
    : tree(syntax::parseTextProtoTree(buffer.text())), buffer(buffer) {
  DiagnosticEngine diags(context.diags.sources());
  sema::Context quiet{{diags, context.arena}};
  hasSyntaxErrors = llvm::any_of(tree.allNodes(),
                                 std::mem_fn(&syntax::TreeNode::isIncomplete));
  message = sema::readTextProto(buffer, type, quiet);
  if (!diags.hasErrors() || !message || hasSyntaxErrors)
    return;
  findStandIns(tree.root(), message, diags.sources());
  if (SourceBuffer *edited = diags.sources().addEdited(buffer, standIns, diags))
    message = sema::readTextProto(*edited, type, quiet);
}
