//===- Queries.cpp - `cfgc get`, `diff`, `summary` and `match` ------------===//
#include "ChangeOutput.h"
#include "Session.h"
#include "Walk.h"
#include "cfgc/Basic/OutputBuffer.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Encoding.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace cfgc;
using namespace cfgc::driver;

/// Whether \p datum is scalars or opaque values, which `get` prints one a line.
static bool isBare(const ir::Datum &datum) {
  if (const auto *array = datum.getIf<ir::Array>())
    return llvm::all_of(*array, isBare);
  const schema::Field *field = nullptr;
  if (const auto *value = datum.getIf<ir::Value>())
    field = value->field();
  else if (const auto *values = datum.getIf<ir::Values>())
    field = values->field();
  return field && (!field->isMessage() || field->isOpaque());
}

static void printBare(const ir::Datum &datum, OutputBuffer &out) {
  if (const auto *array = datum.getIf<ir::Array>())
    for (const ir::Datum &element : *array)
      printBare(element, out);
  else if (const auto *values = datum.getIf<ir::Values>())
    for (ir::Value value : *values)
      printBare(value, out);
  else
    out << emit::toBareText(datum) << '\n';
}

void driver::get(Session &session) {
  const Options &options = session.options;
  Compilation compilation(options.inputs[0], options, session.schemas);
  auto finish = llvm::make_scope_exit([&] { session.finish(compilation); });
  std::optional<passes::Path> path =
      passes::parsePath(options.path, compilation.context);
  if (!path || !compilation.load() || !compilation.lint() ||
      !compilation.fillDefaults())
    return;
  std::optional<ir::Datum> datum =
      passes::get(compilation.root, *path, compilation.context);
  if (!datum || !emit::checkJsonForm(*datum, compilation.diags))
    return;
  session.deliverOnly(
      [&](raw_ostream &os) {
        if (options.format != Format::Bare || !isBare(*datum))
          return emit::printJson(*datum, options.json, os);
        OutputBuffer out(os);
        printBare(*datum, out);
      },
      &compilation);
}

/// Gives both sides one schema: the one that either has, or one inferred.
static bool shareSchema(Compilation &before, Compilation &after) {
  if (before.schema.isInferred && after.schema.isInferred)
    return Compilation::inferTogether({&before, &after});
  if (after.schema.isInferred) {
    after.schema = before.schema;
  } else if (before.schema.isInferred ||
             before.schema.type->fullName == after.schema.type->fullName) {
    before.schema = after.schema;
  } else {
    after.diags.report({}, rule::Usage, "'{}' is a '{}', but '{}' is a '{}'",
                       before.path, before.schema.type->fullName, after.path,
                       after.schema.type->fullName);
    return false;
  }
  return true;
}

/// Whether the result is a table that goes straight to a person.
static bool isReadOnTerminal(const Options &options) {
  return options.format == Format::Table && options.golden.empty() &&
         (options.output.empty() || options.output == "-") &&
         llvm::sys::Process::StandardOutIsDisplayed();
}

bool driver::diff(Session &session) {
  const Options &options = session.options;
  Compilation before(options.inputs[0], options, session.schemas);
  Compilation after(options.inputs[1], options, session.schemas);
  auto finish = llvm::make_scope_exit([&] {
    session.finish(before);
    session.finish(after);
  });
  if (bool isReady = before.prepare();
      !after.prepare() || !isReady || !shareSchema(before, after))
    return false;

  auto evaluate = [](Compilation &side) {
    std::optional<ir::Datum> datum;
    if (side.bind() && side.lint() && side.fillDefaults())
      datum = side.reshape(/*needsOneValue=*/true);
    return datum && emit::checkJsonForm(*datum, side.diags) ? datum
                                                            : std::nullopt;
  };
  std::optional<ir::Datum> oldDatum = evaluate(before),
                           newDatum = evaluate(after);
  if (!oldDatum || !newDatum)
    return false;
  std::vector<passes::Change> changes =
      passes::diff(*oldDatum, *newDatum, options.selection.value_or(""));
  auto print = [&](raw_ostream &os) {
    printChanges(changes, *options.format, options.json, before.sources,
                 after.sources, os,
                 options.showsLocations.value_or(isReadOnTerminal(options)));
  };
  return session.deliverOnly(print, {&before, &after}) && !changes.empty();
}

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
                                               DiagnosticEngine &diags) {
  std::vector<std::string> files = walk(folder, diags);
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
                                       ? findSummarized(input, session.diags)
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
                   [](const dialect::Unit &unit) { return bool(unit.root); }))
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
  auto finish = llvm::make_scope_exit([&] { session.finish(compilation); });
  if (!compilation.prepare())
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
