//===- Reports.cpp - `cfgc summary` and `cfgc match` ----------------------===//
#include "Session.h"
#include "Walk.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Encoding.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;

static void deliverReport(const emit::Report &report,
                          ArrayRef<Compilation *> makers, Session &session) {
  const Options &options = session.options;
  session.deliverOnly(
      [&](raw_ostream &os) {
        if (options.format == Format::Table)
          emit::printTable(report, os);
        else if (options.format == Format::Csv)
          emit::printCsv(report, os);
        else
          emit::printJson(report, options.json, os);
      },
      makers);
}

/// What a folder holds of the first dialect that names its files, or else all.
static std::vector<std::string> findSummarized(StringRef folder,
                                               Session &session) {
  std::vector<std::string> files =
      walk(folder, session.options.language, session.diags);
  for (const dialect::Dialect *dialect : dialect::allDialects()) {
    auto isOther = [&](const std::string &file) {
      return llvm::sys::path::filename(file) != dialect->summarizedFileName;
    };
    if (!llvm::all_of(files, isOther)) {
      llvm::erase_if(files, isOther);
      break;
    }
  }
  return files;
}

/// The dialect that sums up all of \p inputs. Reports it if there is none.
static const dialect::Dialect *findSummarizer(ArrayRef<Compilation *> inputs,
                                              DiagnosticEngine &diags) {
  const dialect::Dialect *dialect = inputs[0]->dialect();
  StringRef kind = inputs[0]->options.summaryKind;
  for (Compilation *input : inputs) {
    if (!input->dialect() || !input->dialect()->summarize)
      diags.report(Place{input->path}, rule::Usage,
                   "there is no summary of a '{}'",
                   input->schema.type->fullName);
    else if (input->dialect() != dialect)
      diags.report(Place{input->path}, rule::Usage,
                   "one summary cannot hold both this and '{}'",
                   inputs[0]->path);
    else if (!kind.empty() && !llvm::is_contained(dialect->summaryKinds, kind))
      diags.report(Place{input->path}, rule::Usage,
                   "its summary has no --by={}", kind);
    if (diags.hasErrors())
      return nullptr;
  }
  return dialect;
}

void driver::summarize(Session &session) {
  std::deque<Compilation> compilations;
  for (StringRef input : session.options.inputs)
    for (const std::string &file : isFolder(input)
                                       ? findSummarized(input, session)
                                       : std::vector{input.str()})
      compilations.emplace_back(file, session.options, session.schemas);
  if (session.diags.hasErrors())
    return;
  session.forEach(compilations.size(),
                  [&](size_t index) { compilations[index].load(); });

  std::vector<Compilation *> inputs;
  std::vector<dialect::Unit> units;
  for (Compilation &compilation : compilations) {
    inputs.push_back(&compilation);
    units.push_back(compilation.unit());
  }
  if (llvm::all_of(units,
                   [](const dialect::Unit &unit) { return bool(unit.root); }) &&
      session.checkDefinitions(inputs))
    if (const dialect::Dialect *dialect = findSummarizer(inputs, session.diags))
      deliverReport(dialect->summarize(units, session.options.summaryKind),
                    inputs, session);
  for (Compilation &compilation : compilations)
    session.finish(compilation);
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
static std::vector<StringRef> gatherIds(Compilation &compilation) {
  std::vector<StringRef> ids;
  for (StringRef id : compilation.options.ids) {
    if (id != "-")
      ids.push_back(id);
    else if (const SourceBuffer *lines =
                 compilation.sources.readFile(id, compilation.diags);
             lines && syntax::checkIsText(*lines, compilation.diags))
      addLines(*lines, ids);
  }
  return ids;
}

void driver::match(Session &session) {
  Compilation compilation(session.options.inputs[0], session.options,
                          session.schemas);
  llvm::scope_exit finish([&] { session.finish(compilation); });
  if (!compilation.prepare() || !session.checkDefinitions(&compilation))
    return;
  const dialect::Dialect *dialect =
      compilation.schema.type ? compilation.dialect() : nullptr;
  if (!dialect || !dialect->match) {
    compilation.diags.report(
        Place{compilation.path}, rule::Usage,
        "'match' needs an acceleration config; if this is one, "
        "give -x acceleration");
    return;
  }
  if (!compilation.bind())
    return;
  std::vector<StringRef> ids = gatherIds(compilation);
  if (!compilation.diags.hasErrors())
    deliverReport(dialect->match(compilation.unit(), ids), &compilation,
                  session);
}
