//===- Init.cpp - `cfgc init` ---------------------------------------------===//
#include "cfgc/Init/Init.h"
#include "Commands/Commands.h"
#include "Git/GitProcess.h"
#include "cfgc/Dialect/ProjectFile.h"

#include "llvm/Support/FileSystem.h"

using namespace cfgc;
using namespace cfgc::driver;

static std::string summarize(const init::Proposal &proposal) {
  std::string line =
      formatText("typed {}, and could not type {}",
                 countOf(proposal.typedCount, "file"), proposal.untypedCount);
  if (proposal.untypedCount && !proposal.protoCount)
    line += ", since the tree has no .proto file";
  if (proposal.excludedCount)
    line += formatText("; excluded {} that {} not text format",
                       proposal.excludedCount,
                       proposal.excludedCount == 1 ? "is" : "are");
  return line;
}

/// The files that git tracks although a `.gitignore` names them. Outside a
/// repository there are none.
static std::vector<std::string> listTrackedDespiteRules(StringRef directory) {
  GitProcess git({directory.str()}, {"ls-files", "-z", "--cached", "--ignored",
                                     "--exclude-per-directory=.gitignore"});
  std::vector<std::string> files;
  while (std::optional<std::string> file = git.readUntil('\0'))
    files.push_back(std::move(*file));
  return files;
}

void driver::runInit(Session &session) {
  const Options &options = session.options;
  StringRef directory = options.inputs.empty() ? "" : options.inputs[0];
  std::string target = joinPath(directory, dialect::projectFileName);
  if (!directory.empty() && !isDirectory(session.files, directory))
    session.diags.report(PresumedLoc{directory.str()}, rule::Usage,
                         "this is not a directory");
  else if (!options.isDryRun && (exists(session.files, target) ||
                                 llvm::sys::fs::is_symlink_file(target)))
    session.diags.report(PresumedLoc{target}, rule::Usage,
                         "the project file exists already; 'cfgc init "
                         "--dry-run' prints a new one");
  if (session.diags.hasErrors())
    return;

  init::Proposal proposal =
      init::propose(directory, listTrackedDespiteRules(directory),
                    session.workspace, options.jobs, session.diags);
  if (session.diags.hasErrors() ||
      !writeOutput(
          options.isDryRun ? "-" : target,
          [&](raw_ostream &os) { os << proposal.text; }, session.diags))
    return;
  std::string line = summarize(proposal);
  if (!options.isDryRun)
    line += formatText("; review {}, then run 'cfgc check'", target);
  session.setLastLine(line);
}
