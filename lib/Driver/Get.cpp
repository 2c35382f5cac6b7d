//===- Get.cpp - `cfgc get` -----------------------------------------------===//
#include "Session.h"
#include "cfgc/Basic/OutputBuffer.h"

#include "llvm/ADT/ScopeExit.h"

using namespace cfgc;
using namespace cfgc::driver;

/// Whether \p datum is scalars or opaque values, which `get` prints one a line.
static bool isBare(const ir::Datum &datum) {
  if (const auto *array = datum.getIf<ir::Array>())
    return llvm::all_of(*array, isBare);
  const schema::Field *field = nullptr;
  if (const auto *value = datum.getIf<ir::Value>())
    field = value->field();
  else if (const auto *values = datum.getIf<ir::Values>())
    field = values->field();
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
  auto finish = llvm::make_scope_exit([&] { session.finish(compilation); });
  std::optional<passes::Path> path =
      passes::parsePath(options.path, compilation.context);
  if (!path || !compilation.load() || !compilation.lint() ||
      !compilation.fillDefaults())
    return;
  std::optional<ir::Datum> datum =
      passes::get(compilation.root, *path, compilation.context);
  if (!datum || !emit::checkJsonForm(*datum, compilation.diags))
    return;
  session.deliverOnly(
      [&](raw_ostream &os) {
        if (options.format != Format::Bare || !isBare(*datum))
          return emit::printJson(*datum, options.json, os);
        OutputBuffer out(os);
        printBare(*datum, out);
      },
      &compilation);
}
