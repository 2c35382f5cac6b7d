//===- Get.cpp - `cfgc get` -----------------------------------------------===//
#include "Session.h"
#include "cfgc/Basic/OutputBuffer.h"

#include "llvm/ADT/ScopeExit.h"

using namespace cfgc;
using namespace cfgc::driver;

/// Whether \p field has scalars or opaque values, which `get` prints one a
/// line.
static bool isBare(const schema::Field *field) {
  return field && (!field->isMessage() || field->isOpaque());
}

static void printBare(const ir::Datum &datum, OutputBuffer &out) {
  if (const auto *array = datum.getIf<ir::Array>())
    for (const ir::Datum &element : *array)
      printBare(element, out);
  else if (const auto *values = datum.getIf<ir::Values>())
    for (ir::Value value : *values)
      printBare(value, out);
  else
    out << emit::toBareText(datum) << '\n';
}

void driver::get(Session &session) {
  const Options &options = session.options;
  Compilation compilation(options.inputs[0], options, session.schemas);
  llvm::scope_exit finish([&] { session.finish(compilation); });
  std::optional<passes::Path> path =
      passes::parsePath(options.path, compilation.context);
  if (!path || !session.load(compilation) || !compilation.lint() ||
      !compilation.fillDefaults())
    return;
  std::optional<passes::Found> found =
      passes::get(compilation.root, *path, compilation.context);
  if (!found || !emit::checkJsonForm(found->datum, compilation.diags))
    return;
  session.deliverOnly(
      [&](raw_ostream &os) {
        if (options.format != Format::Bare || !isBare(found->field))
          return emit::printJson(found->datum, options.json, os);
        OutputBuffer out(os);
        printBare(found->datum, out);
      },
      &compilation);
}
