//===- Delivery.h - Taking a result to its file ---------------------------===//
#pragma once

#include "Output/Depfile.h"
#include "cfgc/Driver/Options.h"

namespace cfgc::driver {

/// Writes \p result to \p target, or compares it with the golden file. It does
/// neither if one of the \p documents that it was made from has failed, or
/// under `--verify`. Returns whether it was written. Thread-safe.
bool deliver(const Result &result, StringRef target,
             ArrayRef<frontend::Document *> documents, const Options &options);

/// As deliver, for the run's only result, and writes the depfile. A new file
/// in one of the \p directories would change the result.
bool deliverOnly(const Result &result, ArrayRef<frontend::Document *> documents,
                 const Options &options,
                 ArrayRef<std::string> directories = {});

/// As deliverOnly, for a result that was made from the \p files of documents
/// whose outcomes \p session has recorded. One that \p survivesErrors is of use
/// without the documents that failed, but replaces no file then.
bool deliverForRun(const dialect::Printer &print, ArrayRef<std::string> files,
                   Session &session, bool survivesErrors = false);

/// Does nothing without `--depfile`.
void writeDepfile(ArrayRef<Dependencies> rules, const Options &options,
                  DiagnosticEngine &diags);

/// Whether \p target is one of the files that \p listInputs gives. Reports it.
bool wouldOverwriteInput(StringRef target,
                         function_ref<std::vector<std::string>()> listInputs,
                         DiagnosticEngine &diags);

} // namespace cfgc::driver
