//===- Reports.cpp - `cfgc summary` and `cfgc match` ----------------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "Output/Formats.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Frontend/Walker.h"
#include "cfgc/Syntax/Encoding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;

/// What the dialect of \p document does for the session's command, or null.
static const dialect::Command *commandFor(const Document &document,
                                          const Options &options) {
  return document.dialect()
             ? document.dialect()->findCommand(options.command->name)
             : nullptr;
}

static void runDialectCommand(ArrayRef<Document *> documents,
                              ArrayRef<StringRef> arguments,
                              const Options &options) {
  std::vector<dialect::Unit> units;
  for (const Document *document : documents)
    units.push_back(document->unit());
  emit::Report report =
      commandFor(*documents[0], options)->run(units, arguments);
  deliverOnly({[&](raw_ostream &os) { printReport(report, options, os); }},
              documents, options);
}

/// Of a directory, the files of the first dialect that names its own, or all.
static std::vector<std::string> findSummarized(StringRef input,
                                               Session &session) {
  std::vector<std::string> files = frontend::findConfigs(
      input, session.workspace, session.options.settings, session.diags);
  for (const dialect::Dialect *dialect : dialect::allDialects()) {
    const dialect::Command *command = dialect->findCommand("summary");
    auto isOther = [&](const std::string &file) {
      return !command || llvm::sys::path::filename(file) != command->fileName;
    };
    if (!llvm::all_of(files, isOther)) {
      llvm::erase_if(files, isOther);
      break;
    }
  }
  return files;
}

/// Whether \p document can be in one summary with \p first. Reports it if not.
static bool canSummarize(const Document &document, const Document &first,
                         Session &session) {
  const dialect::Command *command = commandFor(document, session.options);
  StringRef kind = session.options.summaryKind;
  PresumedLoc location{document.path};
  if (!command)
    session.diags.report(location, rule::Usage, "there is no summary of a '{}'",
                         document.schema.type->fullName);
  else if (document.dialect() != first.dialect())
    session.diags.report(location, rule::Usage,
                         "one summary cannot hold both this and '{}'",
                         first.path);
  else if (!kind.empty() && !llvm::is_contained(command->kinds, kind))
    session.diags.report(location, rule::Usage, "its summary has no --by={}",
                         kind);
  return !session.diags.hasErrors();
}

void driver::runSummary(Session &session) {
  std::vector<Document *> documents;
  for (StringRef input : session.options.inputs)
    for (const std::string &file : findSummarized(input, session))
      documents.push_back(&session.open(file));
  if (!session.diags.hasErrors() && session.advanceAllTo(Phase::Merge) &&
      llvm::all_of(documents, [&](const Document *document) {
        return canSummarize(*document, *documents[0], session);
      }))
    runDialectCommand(documents, session.options.summaryKind, session.options);
}

/// Adds the lines of \p buffer that are not empty.
static void addLines(const SourceBuffer &buffer,
                     std::vector<StringRef> &lines) {
  StringRef text = buffer.text();
  text.consume_front(byteOrderMark);
  for (StringRef line : llvm::split(text, text.contains('\n') ? "\n" : "\r"))
    if (line.consume_back("\r"); !line.empty())
      lines.push_back(line);
}

/// The ids of the command line, with the lines of standard input for `-`.
static std::vector<StringRef> gatherIds(ArrayRef<StringRef> arguments,
                                        Document &document) {
  std::vector<StringRef> ids;
  for (StringRef id : arguments) {
    if (id != "-")
      ids.push_back(id);
    else if (const SourceBuffer *lines =
                 document.sources.readFile(id, document.diags);
             lines && syntax::checkIsText(*lines, document.diags))
      addLines(*lines, ids);
  }
  return ids;
}

void driver::runMatch(Session &session) {
  const Options &options = session.options;
  Document &document = session.open(options.inputs[0]);
  if (!session.advanceAllTo(Phase::Schema))
    return;
  if (!commandFor(document, options)) {
    document.diags.report(
        PresumedLoc{document.path}, rule::Usage,
        "'match' needs an acceleration config; if this is one, "
        "give -x acceleration");
    return;
  }
  if (!document.advanceTo(Phase::Merge))
    return;
  std::vector<StringRef> ids = gatherIds(options.arguments, document);
  if (!document.diags.hasErrors())
    runDialectCommand(&document, ids, options);
}
