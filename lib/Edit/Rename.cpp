//===- Rename.cpp - Renaming a field wherever a message has it ------------===//
#include "Outline.h"
#include "Steps.h"
#include "cfgc/Syntax/Names.h"

using namespace cfgc;
using namespace cfgc::edit;
using schema::MessageType;

std::optional<Rename> Rename::parse(StringRef text) {
  auto [field, to] = text.split('=');
  auto [message, from] = field.rsplit('.');
  if (message.empty() || !syntax::isIdentifier(from) ||
      !syntax::isIdentifier(to))
    return std::nullopt;
  return Rename{message.ltrim('.'), from, to};
}

namespace {
struct Renamer {
  void visit(const syntax::TreeNode &node, const MessageType &type);

  const syntax::Tree &tree;
  const schema::Pool &pool;
  std::map<std::pair<const MessageType *, StringRef>, StringRef> newNames;
  std::vector<Edit> edits;
};
} // namespace

void Renamer::visit(const syntax::TreeNode &node, const MessageType &type) {
  for (const Item &item : Outline(tree, node).items) {
    StringRef name = item.name;
    if (auto renamed = newNames.find({&type, name}); renamed != newNames.end())
      edits.push_back(
          {item.begin, name.size(), (name = renamed->second).str()});
    const schema::Field *field = findField(type, name);
    if (const MessageType *inner =
            field ? field->message : findExpandedType(type, name, pool))
      forEachValue(tree, item, [&](const Item &value) {
        if (value.node && !isList(tree, *value.node))
          visit(*value.node, *inner);
      });
  }
}

/// Null if \p pool lacks it, or after an error.
static const MessageType *findMessage(const Rename &rename,
                                      const schema::Pool &pool,
                                      DiagnosticEngine &diags) {
  std::vector<const MessageType *> found;
  for (const MessageType &type : pool.messages())
    if (type.fullName == rename.message ||
        (type.fullName.ends_with("." + rename.message.str()) &&
         !pool.findMessage(rename.message)))
      found.push_back(&type);
  if (found.size() > 1)
    diags.report({}, rule::Usage,
                 "--rename: the message '{}' could be '{}' or '{}'",
                 rename.message, found[0]->fullName, found[1]->fullName);
  else if (!found.empty() && !found[0]->isInferred() &&
           !findField(*found[0], rename.to))
    diags
        .report({}, rule::UnknownField, "--rename: '{}' has no field '{}'",
                found[0]->name(), rename.to)
        .suggest(rename.to, llvm::map_range(found[0]->fields,
                                            std::mem_fn(&schema::Field::name)));
  return found.size() == 1 ? found[0] : nullptr;
}

std::optional<Text> edit::renameFields(frontend::Document &document,
                                       const syntax::Tree &tree,
                                       ArrayRef<Rename> renames,
                                       FileChange &change) {
  const MessageType &root = *document.schema.type;
  Renamer renamer{tree, *root.pool};
  DiagnosticEngine diags(document.sources, document.settings.diagnostics);
  change.knowsMessage.clear();
  for (const Rename &rename : renames) {
    const MessageType *type = findMessage(rename, *root.pool, diags);
    change.knowsMessage.push_back(type);
    renamer.newNames[{type, rename.from}] = rename.to;
  }
  change.diagnostics = diags.take();
  if (diags.hasErrors())
    return std::nullopt;
  renamer.visit(tree.root(), root);
  return Text(tree.text(), std::move(renamer.edits));
}
