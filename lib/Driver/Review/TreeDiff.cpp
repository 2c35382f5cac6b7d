//===- TreeDiff.cpp - Comparing all the configs of two trees --------------===//
#include "Review/TreeDiff.h"
#include "Output/Delivery.h"
#include "Review/Comparison.h"
#include "Review/TreePair.h"
#include "cfgc/Basic/Parallel.h"

using namespace cfgc;
using namespace cfgc::driver;

namespace {
/// What became of one name.
struct ComparedFile {
  enum Verdict : uint8_t {
    Same,
    SameText, ///< It does not compile, and nothing that it reads has changed.
    Different,
    Failed
  };

  Verdict verdict = Same;
  diff::FileChanges changes;
  /// Kept only while changes point into them.
  std::unique_ptr<Document> before, after;
  SmallVector<Outcome, 2> outcomes;
  std::vector<std::string> filesRead;
};
} // namespace

/// Gives \p untyped the type of \p typed, so that naming a file's schema does
/// not change all its values. A revision has its own version of the schema's
/// files.
static void borrowType(std::unique_ptr<Document> &untyped, Document &typed) {
  if (const auto &loaded = typed.schema.loaded) {
    frontend::Settings settings = untyped->settings;
    settings.schemaFiles = loaded->sources;
    settings.message = typed.schema.type->fullName;
    auto retyped =
        std::make_unique<Document>(untyped->workspace, untyped->path, settings);
    if (retyped->advanceTo(Phase::Schema)) {
      untyped = std::move(retyped);
      return;
    }
  }
  // Parsing loads the extensions that the file uses.
  if (typed.advanceTo(Phase::Parse))
    untyped->schema = typed.schema;
}

static bool compileBoth(std::unique_ptr<Document> &before,
                        std::unique_ptr<Document> &after) {
  if (before && after && before->advanceTo(Phase::Schema) &&
      after->advanceTo(Phase::Schema)) {
    if (before->schema.isInferred && !after->schema.isInferred)
      borrowType(before, *after);
    else if (after->schema.isInferred && !before->schema.isInferred)
      borrowType(after, *before);
  }
  bool isSound = true;
  for (Document *document : {before.get(), after.get()})
    isSound &= !document || document->advanceTo(Phase::Reshape);
  return isSound;
}

static bool haveSameText(Document &before, Document &after) {
  return before.advanceTo(Phase::Read) && after.advanceTo(Phase::Read) &&
         before.inputs[0].buffer->text() == after.inputs[0].buffer->text();
}

/// Whether the file, its schema and its project are the same, byte for byte.
static bool haveReadSameBytes(const Document &before, const Document &after) {
  return llvm::equal(
      before.filesRead(), after.filesRead(),
      [&](StringRef oldPath, StringRef newPath) {
        auto was = before.workspace.files.getBufferForFile(oldPath);
        auto is = after.workspace.files.getBufferForFile(newPath);
        return was && is && (*was)->getBuffer() == (*is)->getBuffer();
      });
}

/// Whether the trouble lies with the run, and not with a file's contents.
static bool isFaultOfRun(const Diagnostic &diagnostic) {
  return isUsageOrIoError(*diagnostic.rule) ||
         (diagnostic.severity == Severity::Error &&
          diagnostic.location.file == commandLineName);
}

static ComparedFile compareNamed(StringRef name, TreePair &trees,
                                 IgnoredPaths &ignored,
                                 const Options &options) {
  ComparedFile file{.before = trees.openOld(name),
                    .after = trees.openNew(name)};
  if (!file.before && !file.after)
    return file;
  bool isSameText =
      file.before && file.after && haveSameText(*file.before, *file.after);
  bool isCompiled = compileBoth(file.before, file.after);
  Document *before = file.before.get(), *after = file.after.get();
  std::optional<diff::FileChanges> changes;
  if (isCompiled)
    changes = compareDocuments(before, after, ignored);

  bool hasRunFailed = false;
  for (Document *document : {before, after}) {
    if (!document)
      continue;
    Outcome &outcome = file.outcomes.emplace_back(Outcome::of(*document));
    hasRunFailed |= llvm::any_of(outcome.diagnostics, isFaultOfRun);
    if (document == before)
      trees.renameOldFiles(outcome.diagnostics);
    // A revision's files are not on the disk.
    if ((!options.output.empty() || !options.golden.empty()) &&
        (document == after || options.revision.empty()))
      llvm::append_range(file.filesRead, document->filesRead());
  }

  using enum ComparedFile::Verdict;
  if (changes) {
    file.changes = std::move(*changes);
    file.verdict = file.changes.changes.empty() ? Same : Different;
  } else if (before && after && !hasRunFailed && !before->filesRead().empty() &&
             haveReadSameBytes(*before, *after)) {
    file.verdict = SameText;
  } else {
    file.changes.changes.push_back({diff::Change::Failed, "."});
    file.verdict = Failed;
  }
  file.changes.name = name;

  // What is wrong with a file that nobody touched is for `check` to say.
  if (file.verdict == SameText || (file.verdict == Same && isSameText))
    for (Outcome &outcome : file.outcomes)
      outcome.diagnostics.clear();
  if (file.verdict != Different) {
    file.before.reset();
    file.after.reset();
  }
  return file;
}

static std::string summarizeFiles(ArrayRef<ComparedFile> files) {
  auto count = [&](ComparedFile::Verdict verdict) {
    return size_t(std::ranges::count(files, verdict, &ComparedFile::verdict));
  };
  size_t failed = count(ComparedFile::Failed);
  std::string line = "compared " + countOf(files.size() - failed, "file");
  if (size_t asText = count(ComparedFile::SameText))
    line += formatText(", {} of them only as text", asText);
  line += formatText("; {} changed", count(ComparedFile::Different));
  if (failed)
    line += formatText("; could not compare {}", failed);
  return line;
}

void driver::diffTrees(Session &session) {
  const Options &options = session.options;
  TreePair trees(session);
  std::vector<std::string> names = trees.names();
  if (session.diags.hasErrors() || names.empty())
    return;
  IgnoredPaths ignored(options);
  std::vector<ComparedFile> files(names.size());
  parallelFor(files.size(), options.jobs, [&](size_t index) {
    files[index] = compareNamed(names[index], trees, ignored, options);
  });

  std::vector<diff::FileChanges> changes;
  std::vector<std::string> filesRead;
  for (ComparedFile &file : files) {
    for (Outcome &outcome : file.outcomes)
      session.record(std::move(outcome));
    llvm::append_range(filesRead, file.filesRead);
    if (!file.changes.changes.empty())
      changes.push_back(std::move(file.changes));
  }
  passes::checkDefinitions(options.settings.definitions, session.placeholders,
                           session.diags);
  if (ignored.reportMisfits(session))
    return;
  session.summarize = [line = summarizeFiles(files) +
                              frontend::describeSkipped(trees.skipped)] {
    return line;
  };

  diff::ChangeStyle style{
      .showsNames = true,
      .describeOld = [&](StringRef path) { return trees.describeOld(path); }};
  session.isNegative =
      deliverForRun(changePrinter(changes, style, options), filesRead, session,
                    /*survivesErrors=*/true) &&
      !changes.empty();
}
