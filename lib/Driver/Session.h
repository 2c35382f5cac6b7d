//===- Session.h - What the inputs of one run share -----------------------===//
#pragma once

#include "Compilation.h"
#include "Depfile.h"
#include "DiagnosticOutput.h"
#include "cfgc/Basic/OutputFile.h"

#include <set>

namespace cfgc::driver {
/// What is left of a compilation.
struct Outcome {
  std::vector<Diagnostic> diagnostics;
  const LoadedSchema *schema = nullptr;
  PhaseTimes times;
  passes::PlaceholderUse placeholders;
  bool isInferred = false;
  std::vector<std::string> filesRead; ///< Only for the time report to spare.
};

class Session {
public:
  explicit Session(const Options &options)
      : options(options), diags(sources, options.diagnostics), output(options) {
  }

  /// Takes the diagnostics, and under `--verify` judges them. Thread-safe.
  Outcome conclude(Compilation &compilation) const;
  /// Prints the diagnostics; those of a schema only for its first user.
  void record(Outcome outcome);
  void finish(Compilation &compilation) { record(conclude(compilation)); }

  /// Reports the definitions that fill nothing in \p group, which are all the
  /// inputs of the run and have been read. Returns whether the run may go on.
  bool checkDefinitions(ArrayRef<Compilation *> group);
  /// The same for the inputs recorded so far.
  bool checkDefinitions();

  /// Compilation::load for the run's only input.
  bool load(Compilation &only) {
    return only.prepare() && checkDefinitions(&only) && only.bind();
  }

  /// Runs \p work for each index below \p count, on all cores.
  void forEach(size_t count, function_ref<void(size_t)> work) const;

  /// Sends a result to \p target, or compares it with the golden file, unless
  /// one of \p makers has failed or this is `--verify`. A JSON result that is a
  /// whole message comes with its \p type. Thread-safe.
  bool deliver(Printer print, StringRef target, ArrayRef<Compilation *> makers,
               const schema::MessageType *type = nullptr) const;
  /// As deliver, for the run's only result, and writes the depfile.
  bool deliverOnly(Printer print, ArrayRef<Compilation *> makers,
                   const schema::MessageType *type = nullptr);
  void writeDepfile(ArrayRef<Dependencies> rules);

  /// Ends the run: 0, 1 after errors in the input, or 2 after other trouble.
  int close();

  const Options &options;
  SchemaCache schemas;
  SourceManager sources;
  DiagnosticEngine diags; ///< For what belongs to no one input.
  /// The start of the run's last line, if it is to have one.
  std::string summary;
  std::string summaryEnd;
  size_t inferredCount = 0;
  passes::PlaceholderUse placeholders;

private:
  void print(std::vector<Diagnostic> diagnostics);

  DiagnosticOutput output;
  std::set<const LoadedSchema *> reportedSchemas;
  std::set<std::string> reportedCalls;
  std::vector<PhaseTime> times;
  std::vector<std::string> filesRead;
  PhaseTime::Clock::time_point start = PhaseTime::Clock::now();
  size_t errorCount = 0, warningCount = 0;
  int status = 0;
};

void reportOverwrite(StringRef target, StringRef input,
                     DiagnosticEngine &diags);

// The commands.
void compile(Session &session);
void check(Session &session);
void get(Session &session);
void summarize(Session &session);
void match(Session &session);
/// Returns whether the two differ.
bool diff(Session &session);
} // namespace cfgc::driver
