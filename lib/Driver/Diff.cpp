//===- Diff.cpp - `cfgc diff` ---------------------------------------------===//
#include "ChangeOutput.h"
#include "Session.h"
#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Process.h"

using namespace cfgc;
using namespace cfgc::driver;

/// Gives both sides the schema that either has. Without one, each has its own
/// inferred, as it would alone.
static bool shareSchema(Compilation &before, Compilation &after) {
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
  return options.format == Format::Table && options.golden.empty() &&
         (options.output.empty() || options.output == "-") &&
         llvm::sys::Process::StandardOutIsDisplayed();
}

bool driver::diff(Session &session) {
  const Options &options = session.options;
  Compilation before(options.inputs[0], options, session.schemas);
  Compilation after(options.inputs[1], options, session.schemas);
  llvm::scope_exit finish([&] {
    session.finish(before);
    session.finish(after);
  });
  if (bool isReady = before.prepare();
      !after.prepare() || !isReady ||
      !session.checkDefinitions({&before, &after}) ||
      !shareSchema(before, after))
    return false;

  auto evaluate = [](Compilation &side) {
    std::optional<ir::Datum> datum;
    if (side.bind() && side.lint() && side.fillDefaults())
      datum = side.reshape(/*needsOneValue=*/true);
    return datum && emit::checkJsonForm(*datum, side.diags) ? datum
                                                            : std::nullopt;
  };
  std::optional<ir::Datum> oldDatum = evaluate(before),
                           newDatum = evaluate(after);
  if (!oldDatum || !newDatum)
    return false;
  auto changes =
      passes::diff(*oldDatum, *newDatum, options.selection.value_or(""));
  if (!changes) {
    after.diags.report(
        Place{after.path}, rule::Limit,
        "the paths of the changes together are longer than {} MiB",
        limits::pathBytes >> 20);
    return false;
  }
  auto print = [&](raw_ostream &os) {
    printChanges(*changes, *options.format, options.json, before.sources,
                 after.sources, os,
                 options.showsLocations.value_or(isReadOnTerminal(options)));
  };
  return session.deliverOnly(print, {&before, &after}) && !changes->empty();
}
