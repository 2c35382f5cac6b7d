//===- Golden.cpp - Comparing a result with a golden file -----------------===//
#include "cfgc/Testing/Golden.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Diff/ChangeOutput.h"
#include "cfgc/Diff/UnifiedDiff.h"
#include "cfgc/Sema/Inference.h"
#include "cfgc/Sema/Sema.h"
#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::testing;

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

static std::string withoutWhitespace(StringRef text) {
  text.consume_front(byteOrderMark);
  std::string rest = text.str();
  std::erase_if(rest, llvm::isSpace);
  return rest;
}

/// Reads both as \p root or, if that is null, under inferred schemas. Empty
/// if either cannot be read so, or if only their layout differs.
static std::string listChangedPaths(StringRef golden, StringRef result,
                                    const schema::MessageType *root) {
  // What is wrong with the golden file is shown by the diff of its lines.
  const DiagnosticOptions strict{.errorLimit = 1};
  SourceManager sources;
  DiagnosticEngine diags(sources, strict);
  Arena arena;
  sema::Context context{{diags, arena}};
  SourceBuffer &oldText = sources.addText("", golden);
  SourceBuffer &newText = sources.addText(resultName, result);

  SmallVector<std::unique_ptr<schema::Pool>, 2> inferred;
  auto read = [&](SourceBuffer &text) {
    if (root)
      return sema::readJson(text, *root, context);
    const auto &pool = inferred.emplace_back(
        sema::inferSchema({{syntax::parseJson, &text}}, context));
    return pool ? sema::readJson(text, pool->messages().front(), context)
                : ir::Message();
  };
  ir::Message oldRoot = read(oldText);
  ir::Message newRoot = read(newText);
  if (diags.hasFailed() || !oldRoot || !newRoot)
    return "";

  std::string text;
  llvm::raw_string_ostream os(text);
  if (auto changes = diff::compare(oldRoot, newRoot, ""))
    diff::printChanges(diff::FileChanges{std::move(*changes)}, {}, os);
  return text;
}

static std::string describeMismatch(StringRef name, StringRef golden,
                                    const GoldenResult &result) {
  std::string paths;
  if (result.root)
    paths = listChangedPaths(golden, result.bytes, result.root);
  // The golden file may have a field that the schema has since lost.
  if (paths.empty() && result.kind == GoldenResult::Json)
    paths = listChangedPaths(golden, result.bytes, nullptr);
  if (!paths.empty())
    return paths;
  return formatText("--- {}\n+++ {}\n{}", name, resultName,
                    diff::formatHunks(golden, result.bytes, /*maxLines=*/1000));
}

bool testing::matchesGolden(const SourceBuffer &golden,
                            const GoldenResult &result) {
  return golden.text() == result.bytes ||
         (result.kind != GoldenResult::Binary &&
          withPlainLineEnds(golden.text()) == result.bytes);
}

void testing::reportGoldenMismatch(const SourceBuffer &golden,
                                   const GoldenResult &result,
                                   DiagnosticEngine &diags) {
  PresumedLoc location{golden.name().str()};
  StringRef old = golden.text();
  bool isBinary = result.kind == GoldenResult::Binary;
  if (!isBinary && (!syntax::checkIsText(golden, diags) ||
                    syntax::reportMergeConflict(golden, diags))) {
    diags.report(location, rule::GoldenMismatch, Severity::Note,
                 "--update writes the golden file afresh");
    return;
  }
  DiagnosticBuilder diagnostic =
      diags.report(location, rule::GoldenMismatch,
                   "the result differs from the golden file");
  diagnostic.details(
      isBinary
          ? formatText("the golden file has {} bytes and the result {}; they "
                       "first differ at byte {}",
                       old.size(), result.bytes.size(),
                       std::ranges::mismatch(old, result.bytes).in1 -
                           old.begin())
          : describeMismatch(golden.name(), withPlainLineEnds(old), result));
  if (!isBinary && withoutWhitespace(old) == withoutWhitespace(result.bytes))
    diagnostic.note(
        location,
        "they differ only in whitespace, line endings or a byte order mark");
  diagnostic.note(location, "if the change is meant, accept it with --update");
}
