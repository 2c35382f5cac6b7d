//===- Delivery.cpp - Taking a result to its file -------------------------===//
#include "Output/Delivery.h"
#include "Output/OutputFile.h"
#include "Session.h"
#include "cfgc/Testing/Golden.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::driver;
using frontend::Document;

bool driver::wouldOverwriteInput(
    StringRef target, function_ref<std::vector<std::string>()> listInputs,
    DiagnosticEngine &diags) {
  FileSystem &files = diags.sources().files();
  if (target.empty() || target == "-" || !isRegularFile(files, target))
    return false;
  auto id = identify(files, target);
  for (const std::string &input : listInputs())
    if (identify(files, input) == id) {
      diags.report({}, rule::Usage,
                   "writing '{}' would overwrite the input '{}'", target,
                   input);
      return true;
    }
  return false;
}

static void checkGolden(const Result &result, const Options &options,
                        DiagnosticEngine &diags) {
  using testing::GoldenResult;
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  result.print(os);
  const OutputFormat *format = options.format;
  GoldenResult printed{bytes,
                       format && format->is(OutputFormat::IsBinary)
                           ? GoldenResult::Binary
                       : format && format->name == "json" ? GoldenResult::Json
                                                          : GoldenResult::Text,
                       result.jsonType};

  PresumedLoc location{options.golden.str()};
  const SourceBuffer *golden = nullptr;
  if (exists(diags.sources().files(), options.golden)) {
    golden = diags.sources().readFile(options.golden, diags);
    if (!golden || testing::matchesGolden(*golden, printed))
      return;
  }
  if (!options.updatesGolden && golden)
    testing::reportGoldenMismatch(*golden, printed, diags);
  else if (!options.updatesGolden)
    diags.report(location, rule::GoldenMismatch,
                 "the golden file does not exist; create it with --update");
  else if (writeOutput(options.golden, result.print, diags))
    diags.report(location, rule::GoldenMismatch, Severity::Note,
                 "{} the golden file", golden ? "updated" : "created");
}

static bool deliverChecked(const Result &result, StringRef target,
                           function_ref<std::vector<std::string>()> listInputs,
                           const Options &options, DiagnosticEngine &diags) {
  for (StringRef file :
       {target, options.updatesGolden ? options.golden : "", options.depfile})
    if (wouldOverwriteInput(file, listInputs, diags))
      return false;
  if (!options.golden.empty()) {
    checkGolden(result, options, diags);
    return false;
  }
  if (target == "-" && options.format &&
      options.format->is(OutputFormat::IsBinary) &&
      llvm::sys::Process::StandardOutIsDisplayed()) {
    diags.report(
        {}, rule::Usage,
        "binary is not written to a terminal; give -o, or redirect it");
    return false;
  }
  return writeOutput(target, result.print, diags);
}

bool driver::deliver(const Result &result, StringRef target,
                     ArrayRef<Document *> documents, const Options &options) {
  if (!result.print || options.settings.isVerifying ||
      llvm::any_of(documents, [](Document *document) {
        return document->diags.hasFailed();
      }))
    return false;
  auto listInputs = [&] {
    std::vector<std::string> files;
    for (Document *document : documents) {
      llvm::append_range(files, document->filesRead());
      files.push_back(document->path);
    }
    return files;
  };
  PhaseTimer timer("Emit", documents.front()->times);
  return deliverChecked(result, target, listInputs, options,
                        documents.front()->diags);
}

static StringRef targetOf(const Options &options) {
  return options.output.empty() ? "-" : options.output;
}

bool driver::deliverOnly(const Result &result, ArrayRef<Document *> documents,
                         const Options &options,
                         ArrayRef<std::string> directories) {
  if (!deliver(result, targetOf(options), documents, options))
    return false;
  Dependencies rule{options.output.str(), directories.vec()};
  for (Document *document : documents)
    llvm::append_range(rule.files, document->filesRead());
  writeDepfile(rule, options, documents.front()->diags);
  return true;
}

bool driver::deliverForRun(const dialect::Printer &print,
                           ArrayRef<std::string> files, Session &session,
                           bool survivesErrors) {
  const Options &options = session.options;
  survivesErrors &= targetOf(options) == "-" && options.golden.empty();
  if ((session.reporter.exitStatus && !survivesErrors) ||
      session.diags.hasFailed() || options.settings.isVerifying ||
      !deliverChecked(
          {print}, targetOf(options), [&] { return files.vec(); }, options,
          session.diags))
    return false;
  writeDepfile(Dependencies{options.output.str(), files.vec()}, options,
               session.diags);
  return true;
}

void driver::writeDepfile(ArrayRef<Dependencies> rules, const Options &options,
                          DiagnosticEngine &diags) {
  if (options.depfile.empty())
    return;
  if (std::optional<std::string> text = formatDepfile(rules, diags))
    writeOutput(options.depfile, [&](raw_ostream &os) { os << *text; }, diags);
}
