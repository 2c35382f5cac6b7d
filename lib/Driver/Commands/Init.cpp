//===- Init.cpp - `cfgc init` ---------------------------------------------===//
#include "cfgc/Init/Init.h"
#include "Commands/Commands.h"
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
      init::propose(directory, session.workspace, options.jobs, session.diags);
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
