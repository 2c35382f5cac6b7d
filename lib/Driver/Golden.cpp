//===- Golden.cpp - Comparing a result with a golden file -----------------===//
#include "Golden.h"
#include "ChangeOutput.h"
#include "UnifiedDiff.h"
#include "cfgc/Basic/OutputFile.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Sema/Inference.h"
#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::driver;

static constexpr StringRef resultName = "<result>";

/// Git may check a golden file out with CRLF.
static std::string withPlainLineEnds(StringRef text) {
  std::string plain;
  plain.reserve(text.size());
  for (size_t end = 0; (end = text.find("\r\n")) != StringRef::npos;
       text = text.drop_front(end + 1))
    plain += text.take_front(end);
  return plain += text;
}

static std::string withoutBlanks(StringRef text) {
  text.consume_front(byteOrderMark);
  std::string rest = text.str();
  std::erase_if(rest, llvm::isSpace);
  return rest;
}

/// Reads both as \p root or, if that is null, under inferred schemas. Empty
/// if either cannot be read so, or if only their layout differs.
static std::string listChangedPaths(StringRef golden, StringRef result,
                                    const schema::MessageType *root,
                                    const Options &options, Arena &arena) {
  // What is wrong with the golden file is shown by the diff of its lines.
  const DiagnosticOptions strict{.errorLimit = 1};
  SourceManager sources;
  DiagnosticEngine diags(sources, strict);
  sema::Context context{{diags, arena}};
  SourceBuffer &oldText = sources.addText(options.golden, golden);
  SourceBuffer &newText = sources.addText(resultName, result);

  SmallVector<std::unique_ptr<schema::Pool>, 2> inferred;
  auto read = [&](SourceBuffer &text) {
    if (root)
      return sema::readJson(text, *root, context);
    const auto &pool = inferred.emplace_back(sema::inferSchema(
        {{syntax::parseJson, &text, &diags}}, context.parser));
    return pool ? sema::readJson(text, pool->messages().front(), context)
                : ir::Message();
  };
  ir::Message oldRoot = read(oldText);
  ir::Message newRoot = read(newText);
  if (diags.hasFailed() || !oldRoot || !newRoot)
    return "";

  std::vector<passes::Change> changes =
      passes::diff(oldRoot, newRoot, "")
          .value_or(std::vector<passes::Change>());
  std::string text;
  llvm::raw_string_ostream os(text);
  if (!changes.empty())
    printChanges(changes, Format::Table, options.json, sources, sources, os);
  return text;
}

static std::string describeMismatch(StringRef golden, StringRef result,
                                    const schema::MessageType *root,
                                    const Options &options, Arena &arena) {
  if (options.format == Format::Binary)
    return formatText(
        "the golden file has {} bytes and the result {}; they part at byte {}",
        golden.size(), result.size(),
        std::ranges::mismatch(golden, result).in1 - golden.begin());
  std::string paths;
  if (root)
    paths = listChangedPaths(golden, result, root, options, arena);
  // The golden file may have a field that the schema has since lost.
  if (paths.empty() && options.format == Format::Json)
    paths = listChangedPaths(golden, result, nullptr, options, arena);
  if (!paths.empty())
    return paths;
  return formatText("--- {}\n+++ {}\n{}", options.golden, resultName,
                    formatHunks(golden, result));
}

void driver::checkGolden(StringRef result, const schema::MessageType *root,
                         const Options &options, const sema::Context &context) {
  DiagnosticEngine &diags = context.diags;
  Place place{options.golden.str()};
  auto update = [&](StringRef verb) {
    if (writeOutput(
            options.golden, [&](raw_ostream &os) { os << result; }, diags))
      diags.report(place, rule::GoldenMismatch, Severity::Note,
                   "{} the golden file", verb);
  };

  if (llvm::sys::fs::access(options.golden, llvm::sys::fs::AccessMode::Exist) ==
      std::errc::no_such_file_or_directory) {
    if (options.updatesGolden)
      update("created");
    else
      diags.report(place, rule::GoldenMismatch,
                   "the golden file does not exist; create it with --update");
    return;
  }

  const SourceBuffer *file = diags.sources().readFile(options.golden, diags);
  if (!file || file->text() == result)
    return;
  std::string golden = options.format == Format::Binary
                           ? file->text().str()
                           : withPlainLineEnds(file->text());
  if (golden == result)
    return;
  if (options.updatesGolden)
    return update("updated");
  if (options.format != Format::Binary &&
      (!syntax::checkIsText(*file, diags) ||
       syntax::reportMergeConflict(*file, diags))) {
    diags.report(place, rule::GoldenMismatch, Severity::Note,
                 "--update writes the golden file afresh");
    return;
  }
  DiagnosticBuilder diagnostic = diags.report(
      place, rule::GoldenMismatch, "the result differs from the golden file");
  diagnostic.details(
      describeMismatch(golden, result, root, options, context.arena));
  if (options.format != Format::Binary &&
      withoutBlanks(golden) == withoutBlanks(result))
    diagnostic.note(
        place, "they differ only in blanks, line ends or a byte order mark");
  diagnostic.note(place, "if the change is meant, accept it with --update");
}
