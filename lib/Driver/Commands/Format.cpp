//===- Format.cpp - `cfgc fmt` --------------------------------------------===//
#include "Commands/Changes.h"
#include "Commands/Commands.h"
#include "Output/Rewrite.h"
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Format/Formatter.h"

using namespace cfgc;
using namespace cfgc::driver;

namespace {
struct FormattedFile {
  enum State : uint8_t { Failed, OfOtherLanguage, Unchanged, Changed } state;
  std::string listing; ///< What `--check` or `--diff` prints for it.
  Outcome outcome;
};
} // namespace

static FormattedFile::State formatDocument(Document &document, bool isNamed,
                                           const Options &options,
                                           std::string &listing) {
  if (!document.advanceTo(Phase::Read))
    return FormattedFile::Failed;
  DiagnosticEngine &diags = document.diags;
  SourceBuffer &buffer = document.inputs[0].buffer->original();
  if (const dialect::Language *language = document.inputs[0].language;
      language != &dialect::textProto) {
    if (isNamed)
      diags.report(PresumedLoc{buffer.name().str()}, rule::Usage,
                   "'fmt' is for text format, not for the language '{}'",
                   language->name);
    return FormattedFile::OfOtherLanguage;
  }
  std::optional<StringRef> text = format::reformat(buffer, document.context);
  if (!text || diags.hasFailed())
    return FormattedFile::Failed;

  Rewrite rewrite{buffer.name().str(), buffer.text(), *text};
  bool isChanged = text->data() != buffer.text().data();
  bool isWritten = true;
  if (options.printsPatch || options.onlyChecks) {
    if (isChanged)
      listing = options.printsPatch
                    ? formatPatch(rewrite, document.workspace.files)
                    : rewrite.path + '\n';
  } else if (document.isStandardInput) {
    isWritten = writeOutput("-", [&](raw_ostream &os) { os << *text; }, diags);
  } else if (isChanged) {
    isWritten = replaceFiles(rewrite, diags);
  }
  return !isWritten  ? FormattedFile::Failed
         : isChanged ? FormattedFile::Changed
                     : FormattedFile::Unchanged;
}

static std::string summarizeFormatting(ArrayRef<FormattedFile> files,
                                       const Options &options) {
  auto count = [&](FormattedFile::State state) -> size_t {
    return std::ranges::count(files, state, &FormattedFile::state);
  };
  std::string line =
      formatText("{} {}; {} unchanged",
                 options.onlyChecks || options.printsPatch ? "would reformat"
                                                           : "reformatted",
                 countOf(count(FormattedFile::Changed), "file"),
                 count(FormattedFile::Unchanged));
  if (size_t failed = count(FormattedFile::Failed))
    line += formatText(", {} with errors", failed);
  return line;
}

void driver::runFormat(Session &session) {
  const Options &options = session.options;
  frontend::Walker walker = session.walk(/*findsRepositories=*/true);
  std::vector<StringRef> paths = withoutAliases(walker.files, session.files);
  llvm::StringSet<> named;
  if (!options.takesChangedFiles)
    named.insert_range(options.inputs);

  std::vector<FormattedFile> files(paths.size());
  parallelFor(files.size(), options.jobs, [&](size_t index) {
    StringRef path = paths[index];
    Document document(session.workspace, path, options.settings);
    FormattedFile &file = files[index];
    file.state =
        formatDocument(document, named.contains(path), options, file.listing);
    file.outcome = Outcome::of(document);
  });

  for (FormattedFile &file : files) {
    session.record(std::move(file.outcome));
    session.isNegative |=
        options.onlyChecks && file.state == FormattedFile::Changed;
  }
  if (options.onlyChecks || options.printsPatch)
    writeOutput(
        "-",
        [&](raw_ostream &os) {
          for (const FormattedFile &file : files)
            os << file.listing;
        },
        session.diags);
  if (walker.hasWalked)
    session.setLastLine(summarizeFormatting(files, options));
}
