//===- TreeDiff.cpp - Comparing all the configs of two trees --------------===//
#include "Review/TreeDiff.h"
#include "Output/Delivery.h"
#include "Review/Comparison.h"
#include "Review/Templates.h"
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

  /// The documents that it has, the old one first.
  SmallVector<Document *, 2> sides() const {
    SmallVector<Document *, 2> documents{before.get(), after.get()};
    llvm::erase(documents, nullptr);
    return documents;
  }

  Verdict verdict = Same;
  bool isTemplate = false; ///< Whether placeholders were compared as text.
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
    if (isTemplate(typed) || isTemplate(*untyped))
      retyped->diags.suppress(rule::UnfilledPlaceholder);
    if (retyped->advanceTo(Phase::Schema)) {
      untyped = std::move(retyped);
      return;
    }
  }
  // Parsing loads the extensions that the file uses.
  if (typed.advanceTo(Phase::Parse))
    untyped->schema = typed.schema;
}

static void shareType(std::unique_ptr<Document> &before,
                      std::unique_ptr<Document> &after) {
  if (!before->advanceTo(Phase::Schema) || !after->advanceTo(Phase::Schema))
    return;
  if (before->schema.isInferred && !after->schema.isInferred)
    borrowType(before, *after);
  else if (after->schema.isInferred && !before->schema.isInferred)
    borrowType(after, *before);
}

static bool compileSides(const ComparedFile &file) {
  bool isSound = true;
  for (Document *document : file.sides())
    isSound &= document->advanceTo(Phase::Reshape);
  return isSound;
}

/// Lets both sides have placeholders if either's project does, since the old
/// side may be from before the project file.
static void allowPlaceholdersOfTemplate(const ComparedFile &file) {
  if (llvm::any_of(file.sides(), [](const Document *document) {
        return isTemplate(*document);
      }))
    for (Document *document : file.sides())
      document->diags.suppress(rule::UnfilledPlaceholder);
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

/// Takes the outcomes of the documents that \p file now has.
static void takeOutcomes(ComparedFile &file, const TreePair &trees,
                         const Options &options) {
  for (Document *document : file.sides()) {
    bool isOld = document == file.before.get();
    Outcome &outcome = file.outcomes.emplace_back(Outcome::of(*document));
    if (isOld)
      trees.renameOldFiles(outcome.diagnostics);
    // A revision's files are not on the disk.
    if (options.hasResultFile() && (!isOld || options.revision.empty()))
      llvm::append_range(file.filesRead, document->filesRead());
  }
}

static bool isUntouched(const ComparedFile &file) {
  return file.before && file.after && !file.before->filesRead().empty() &&
         haveReadSameBytes(*file.before, *file.after);
}

/// Whether only placeholders without a value have kept it from compiling.
static bool lacksOnlyValues(const ComparedFile &file) {
  return llvm::none_of(file.sides(), [](const Document *document) {
    return document->diags.hasErrors();
  });
}

static ComparedFile compareNamed(StringRef name, TreePair &trees,
                                 IgnoredPaths &ignored,
                                 const Options &options) {
  ComparedFile file{.before = trees.openOld(name),
                    .after = trees.openNew(name)};
  if (!file.before && !file.after)
    return file;
  bool hasBothSides = file.before && file.after;
  bool isSameText = hasBothSides && haveSameText(*file.before, *file.after);
  allowPlaceholdersOfTemplate(file);
  if (hasBothSides)
    shareType(file.before, file.after);
  bool isCompiled = compileSides(file);
  if (!isCompiled && lacksOnlyValues(file) && !isUntouched(file)) {
    takeOutcomes(file, trees, options);
    reopenWithQuotedPlaceholders(file.before, file.after);
    file.isTemplate = isCompiled = compileSides(file);
  }
  std::optional<diff::FileChanges> changes;
  if (isCompiled)
    changes = compareDocuments(file.before.get(), file.after.get(), ignored);
  takeOutcomes(file, trees, options);
  bool hasRunFailed = llvm::any_of(file.outcomes, [](const Outcome &outcome) {
    return llvm::any_of(outcome.diagnostics, isFaultOfRun);
  });

  using enum ComparedFile::Verdict;
  if (changes) {
    file.changes = std::move(*changes);
    file.verdict = file.changes.changes.empty() ? Same : Different;
  } else if (!hasRunFailed && isUntouched(file)) {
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
  if (size_t templates =
          llvm::count_if(files, std::mem_fn(&ComparedFile::isTemplate)))
    line += formatText(", {} without values", countOf(templates, "template"));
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
  session.setLastLine(summarizeFiles(files) +
                      frontend::describeSkipped(trees.skipped));

  diff::ChangeStyle style{
      .showsNames = true,
      .describeOld = [&](StringRef path) { return trees.describeOld(path); }};
  session.isNegative =
      deliverForRun(changePrinter(changes, style, options), filesRead, session,
                    /*survivesErrors=*/true) &&
      !changes.empty();
}
