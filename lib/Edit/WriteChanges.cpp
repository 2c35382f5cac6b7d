//===- WriteChanges.cpp - From the passes to a verified text --------------===//
#include "Outline.h"
#include "Reconcile.h"
#include "Steps.h"
#include "cfgc/Diff/Diff.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::edit;

namespace {
/// A text, and its message. A placeholder or a wrong value would be missing
/// from that, and shift the elements after it, so each is read as a stand-in.
struct Reading {
  Reading(SourceBuffer &buffer, const schema::MessageType &type,
          const sema::Context &context);

  void findStandIns(const syntax::TreeNode &node, ir::Message parent,
                    const SourceManager &sources);

  syntax::Tree tree;
  ir::Message message;
  std::vector<Edit> standIns;
  bool hasSyntaxErrors = false;
};
} // namespace

static std::string standInFor(const schema::Field &field) {
  if (field.enumeration && !field.enumeration->values.empty())
    return field.enumeration->values[0].name.str();
  return field.isMessage() ? "{}" : field.isText() ? "\"\"" : "0";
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
        if (value && written.node && field->isMessage())
          findStandIns(*written.node, value.asMessage(), sources);
        else if (!value && !written.node)
          standIns.push_back({written.valueBegin,
                              written.valueEnd - written.valueBegin,
                              standInFor(*field)});
      });
}

Reading::Reading(SourceBuffer &buffer, const schema::MessageType &type,
                 const sema::Context &context)
    : tree(syntax::parseTextProtoTree(buffer.text())) {
  DiagnosticOptions options{.hidesWarnings = true, .errorLimit = 1};
  DiagnosticEngine diags(context.diags.sources(), options);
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

/// \p edits have `\n` for a line break, which becomes that of \p text.
static void matchLineBreaks(StringRef text, MutableArrayRef<Edit> edits) {
  if (text.take_front(text.find('\n')).ends_with("\r"))
    for (Edit &edit : edits)
      edit.replacement =
          llvm::join(llvm::split(edit.replacement, '\n'), "\r\n");
}

/// \p text with the edits that turn \p old into \p wanted. \p lent is what the
/// text of \p old has at its end and \p text lacks.
static std::string rewriteText(StringRef text, StringRef lent,
                               const Reading &old, ir::Message wanted,
                               const SourceManager &sources) {
  std::vector<Edit> edits =
      reconcile(old.tree, old.message, wanted, old.standIns, sources);
  if (edits.empty())
    return text.str();
  matchLineBreaks(old.tree.text(), edits);
  std::string result = applyEdits(old.tree.text(), std::move(edits));
  if (!text.empty() && StringRef(result).ends_with(lent))
    result.resize(result.size() - lent.size());
  return result;
}

void edit::writeChanges(frontend::Document &document, FileChange &change) {
  SourceManager &sources = document.sources;
  const schema::MessageType &type = *document.schema.type;
  DiagnosticEngine diags(sources, document.settings.diagnostics);
  sema::Context context{{diags, document.arena},
                        document.settings.ignoresUnknown};

  // The editor works on whole lines, so a missing last line break is lent to
  // it.
  StringRef text = change.after;
  StringRef lent = text.ends_with("\n")    ? ""
                   : text.contains("\r\n") ? "\r\n"
                                           : "\n";
  Reading old(sources.addText(document.path, (text + lent).str()), type,
              context);
  ir::Message wanted =
      document.applyChanges(old.message, context, change.matchCounts);
  if (!diags.hasErrors()) {
    std::string result = rewriteText(text, lent, old, wanted, sources);
    Reading now(sources.addText(document.path, result), type, context);
    auto differences = now.message && !now.hasSyntaxErrors
                           ? diff::compare(wanted, now.message, "")
                           : std::nullopt;
    if (differences && differences->empty())
      change.after = std::move(result);
    else
      diags.report(
          PresumedLoc{document.path}, rule::UnsafeEdit,
          "the edited text would not read as intended{}, so edit it by hand",
          differences ? formatText(" at '{}'", differences->front().path) : "");
  }
  change.diagnostics = diags.take();
}
