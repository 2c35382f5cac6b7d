//===- Diff.cpp - `cfgc diff` ---------------------------------------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "Review/Comparison.h"
#include "Review/TreeDiff.h"

using namespace cfgc;
using namespace cfgc::driver;

/// Gives both sides the schema that either has. Without one, each has its own
/// inferred, as it would alone.
static bool shareSchema(Document &before, Document &after) {
  if (after.schema.isInferred) {
    after.schema = before.schema;
  } else if (before.schema.isInferred ||
             before.schema.type->fullName == after.schema.type->fullName) {
    before.schema = after.schema;
  } else {
    after.diags.report({}, rule::Usage, "'{}' is a '{}', but '{}' is a '{}'",
                       before.path, before.schema.type->fullName, after.path,
                       after.schema.type->fullName);
    return false;
  }
  return true;
}

static void diffFiles(Session &session) {
  const Options &options = session.options;
  Document &before = session.open(options.inputs[0]);
  Document &after = session.open(options.inputs[1]);
  if (!session.advanceAllTo(Phase::Schema) || !shareSchema(before, after) ||
      !session.advanceAllTo(Phase::Reshape))
    return;
  IgnoredPaths ignored(options);
  std::optional<diff::FileChanges> file =
      compareDocuments(&before, &after, ignored);
  if (ignored.reportMisfits(session) || !file)
    return;
  session.isNegative = deliverOnly({changePrinter(*file, {}, options)},
                                   {&before, &after}, options) &&
                       !file->changes.empty();
}

void driver::runDiff(Session &session) {
  const Options &options = session.options;
  if (!session.parsesPaths(options.ignoredPaths))
    return;
  auto isTree = [&](StringRef input) {
    return isDirectory(session.files, input);
  };
  if (!options.revision.empty() || llvm::all_of(options.inputs, isTree))
    return diffTrees(session);
  auto tree = llvm::find_if(options.inputs, isTree);
  if (tree == options.inputs.end())
    return diffFiles(session);
  StringRef other = options.inputs[tree == options.inputs.begin()];
  if (exists(session.files, other))
    session.diags.report({}, rule::Usage,
                         "'{}' is a directory, but '{}' is not", *tree, other);
  else
    session.diags.report(PresumedLoc{other.str()}, rule::Io,
                         "there is no such directory");
}
