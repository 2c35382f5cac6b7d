//===- Diff.cpp - `cfgc diff` ---------------------------------------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "Output/Formats.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Diff/ChangeOutput.h"

#include "llvm/Support/Process.h"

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

/// Whether the result is a table that goes straight to a person.
static bool isReadOnTerminal(const Options &options) {
  return options.format->name == "table" && options.golden.empty() &&
         (options.output.empty() || options.output == "-") &&
         llvm::sys::Process::StandardOutIsDisplayed();
}

void driver::runDiff(Session &session) {
  const Options &options = session.options;
  Document &before = session.open(options.inputs[0]);
  Document &after = session.open(options.inputs[1]);
  if (!session.advanceAllTo(Phase::Schema) || !shareSchema(before, after) ||
      !session.advanceAllTo(Phase::Reshape))
    return;
  if (bool isSound = emit::checkJsonForm(before.result(), before.diags);
      !emit::checkJsonForm(after.result(), after.diags) || !isSound)
    return;

  auto changes = diff::compare(before.result(), after.result(),
                               options.settings.selection.value_or(""));
  if (!changes) {
    after.diags.report(
        PresumedLoc{after.path}, rule::Limit,
        "the paths of the changes together are longer than {} MiB",
        limits::pathBytes >> 20);
    return;
  }
  diff::Sources sources{before.sources, after.sources};
  const diff::Sources *located =
      options.showsLocations.value_or(isReadOnTerminal(options)) ? &sources
                                                                 : nullptr;
  auto print = [&](raw_ostream &os) {
    if (options.format->name == "table")
      diff::printChanges(*changes, located, os);
    else
      printReport(
          diff::tabulate(*changes, located, options.format->name == "csv"),
          options, os);
  };
  session.isNegative =
      deliverOnly({print}, {&before, &after}, options) && !changes->empty();
}
