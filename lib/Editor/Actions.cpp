//===- Actions.cpp - Fixing and ignoring diagnostics ----------------------===//
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Edit/Edit.h"
#include "cfgc/Editor/Editor.h"

using namespace cfgc;
using namespace cfgc::editor;

/// A selection of a whole file may hold more than any menu can show.
static constexpr size_t maxActions = 50;

static size_t startOfLine(StringRef text, size_t offset) {
  return text.take_front(offset).find_last_of("\r\n") + 1;
}

std::vector<Edit> editor::editsBetween(StringRef before, StringRef after) {
  if (before == after)
    return {};
  size_t common = std::ranges::mismatch(before, after).in1 - before.begin();
  size_t begin = before.take_front(common).rfind('\n') + 1;
  before = before.drop_front(begin);
  after = after.drop_front(begin);

  common = std::mismatch(before.rbegin(), before.rend(), after.rbegin(),
                         after.rend())
               .first -
           before.rbegin();
  size_t kept = before.take_back(common).split('\n').second.size();
  return {{begin, before.size() - kept, after.drop_back(kept).str()}};
}

static std::string titleOfFix(const Diagnostic &diagnostic, StringRef text) {
  const Edit &edit = diagnostic.fix.edits.front();
  StringRef removed = text.substr(edit.offset, edit.size).trim();
  StringRef added = StringRef(edit.replacement).trim();
  auto isShort = [](StringRef piece) {
    return piece.size() <= 40 && !piece.contains('\n');
  };
  if (diagnostic.fix.edits.size() != 1 || !isShort(removed) ||
      !isShort(added) || removed == added)
    return "Fix: " + diagnostic.message;
  if (removed.empty())
    return formatText("Insert '{}'", added);
  return added.empty() ? formatText("Remove '{}'", removed)
                       : formatText("Change '{}' to '{}'", removed, added);
}

static bool allowsCommentAt(size_t offset, const Analysis &analysis) {
  if (!analysis.buffer->scanComments)
    return false;
  std::unique_ptr<sema::Scanner> scanner = analysis.scan();
  while (!scanner->peek().empty() &&
         scanner->peek().begin() < analysis.text().begin() + offset)
    scanner->take();
  return scanner->allowsComment();
}

/// A comment silences a warning, even one that `-Werror` has raised.
static bool canIgnore(const Diagnostic &diagnostic, const Analysis &analysis) {
  const Rule &rule = *diagnostic.rule;
  return (diagnostic.severity == Severity::Warning ||
          (rule.severity != Severity::Error &&
           analysis.document->settings.diagnostics.severityOf(
               rule, Severity::Warning) == Severity::Error)) &&
         allowsCommentAt(
             startOfLine(analysis.text(), diagnostic.location.offset),
             analysis);
}

/// Names the rule in a comment on the line above \p diagnostic.
static Edit ignoreEdit(const Diagnostic &diagnostic,
                       const SourceBuffer &buffer) {
  constexpr StringRef directive = "# cfgc: ignore ";
  StringRef text = buffer.text();
  size_t begin = startOfLine(text, diagnostic.location.offset);
  if (begin == 0 && text.starts_with(byteOrderMark))
    begin = byteOrderMark.size();

  // A second such comment would push the first out of reach.
  StringRef above = text.take_front(begin);
  above.consume_back("\n");
  above.consume_back("\r");
  bool hasDirective = false;
  buffer.scanComments(text, [&](StringRef comment) {
    hasDirective |= comment.begin() < above.end() &&
                    comment.end() >= above.end() && comment.contains(directive);
  });
  if (hasDirective)
    return {above.size(), 0, formatText(", {}", diagnostic.rule->name)};

  StringRef rest = text.substr(begin);
  return {begin, 0,
          formatText("{}{}{}{}", rest.take_front(rest.find_first_not_of(" \t")),
                     directive, diagnostic.rule->name,
                     text.split('\n').first.ends_with("\r") ? "\r\n" : "\n")};
}

std::vector<Action> editor::findActions(const Analysis &analysis,
                                        TextRange range) {
  StringRef text = analysis.text();
  std::vector<Action> actions, ignoring;
  std::vector<const Diagnostic *> own;
  for (const Diagnostic &diagnostic : analysis.diagnostics) {
    if (!analysis.holds(diagnostic))
      continue;
    own.push_back(&diagnostic);
    const PresumedLoc &place = diagnostic.location;
    if (place.offset > range.end || place.offset + place.size < range.begin ||
        actions.size() + ignoring.size() >= maxActions)
      continue;
    if (const FixIt &fix = diagnostic.fix; !fix.edits.empty())
      actions.push_back({fix.isSafe ? Action::SafeFix : Action::Suggestion,
                         titleOfFix(diagnostic, text),
                         {fix.edits.begin(), fix.edits.end()},
                         &diagnostic});
    if (canIgnore(diagnostic, analysis))
      ignoring.push_back({Action::Ignore,
                          formatText("Ignore '{}' here", diagnostic.rule->name),
                          {ignoreEdit(diagnostic, *analysis.buffer)},
                          &diagnostic});
  }
  llvm::append_range(actions, ignoring);

  if (std::vector<Edit> edits =
          editsBetween(text, edit::applyFixes(text, own, edit::FixLevel::Safe));
      !edits.empty())
    actions.push_back(
        {Action::FixAll, "Apply all safe fixes", std::move(edits)});
  return actions;
}
