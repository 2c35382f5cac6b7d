//===- Session.h - What the inputs of one run share -----------------------===//
#pragma once

#include "DiskFileSystem.h"
#include "Output/Reporter.h"
#include "cfgc/Basic/TextOverlay.h"
#include "cfgc/Frontend/Walker.h"

namespace cfgc::driver {

using frontend::Document;
using frontend::Phase;

/// Whether the project of \p document says that it is a template.
inline bool isTemplate(const Document &document) {
  return document.fromProject.isTemplate.value_or(false);
}

/// What is left of a document once its memory is freed.
struct Outcome {
  /// Takes the diagnostics, and under `--verify` judges them. Thread-safe.
  static Outcome of(Document &document);

  std::vector<Diagnostic> diagnostics;
  bool isInferred = false;
  bool isUnfilled = false;
  passes::PlaceholderUse placeholders;
  PhaseTimes times;
  /// Only with times: the files that their report must not overwrite.
  std::vector<std::string> filesRead;
};

class Session {
public:
  explicit Session(const Options &options) : options(options) {}
  /// Records the outcomes of the documents that open() gave, and of the run.
  int finish();

  /// Finds the configs that the inputs stand for, or without any those of the
  /// project.
  frontend::Walker walk(bool findsRepositories = false);

  /// A document that lives until the end of the run. By default it has the
  /// settings of the options.
  Document &open(StringRef path, const frontend::Settings *settings = nullptr);

  /// Reports the definitions that fill nothing in the documents opened, which
  /// are all that the run has, and compiles those. Returns whether none failed.
  bool advanceAllTo(Phase last);

  /// Reports those of \p paths that do not parse, before any file is read.
  bool parsesPaths(ArrayRef<StringRef> paths);

  /// Prints the diagnostics.
  void record(Outcome outcome);

  /// As `summarize`, for a line that is known already.
  void setLastLine(std::string line) {
    summarize = [line = std::move(line)] { return line; };
  }

  /// Whether the run, or an outcome that was recorded, has an error.
  bool hasFailed() const { return reporter.exitStatus || diags.hasFailed(); }

  const Options &options;
  /// A command that changes files tries their new texts here first.
  TextOverlay files{llvm::makeIntrusiveRefCnt<DiskFileSystem>()};
  frontend::Workspace workspace{files};
  SourceManager sources{&files};
  /// For what belongs to no one input.
  DiagnosticEngine diags{sources, options.settings.diagnostics};
  Reporter reporter{options};
  /// Those of the outcomes so far.
  passes::PlaceholderUse placeholders;
  /// Makes the run's last line, once all diagnostics are counted.
  std::function<std::string()> summarize;
  /// Whether the command's answer is no, which makes the exit status 1.
  bool isNegative = false;
  /// Whether an expression of the command line is wrong, which makes it 2.
  bool hasBadExpression = false;

private:
  void writeTimeReport();

  std::vector<std::unique_ptr<Document>> documents;
  bool hasCheckedDefinitions = false;
  std::vector<PhaseTime> times;
  std::vector<std::string> filesRead;
  PhaseTime::Clock::time_point start = PhaseTime::Clock::now();
};

} // namespace cfgc::driver
