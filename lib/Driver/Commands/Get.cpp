//===- Get.cpp - `cfgc get` -----------------------------------------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "cfgc/Basic/OutputBuffer.h"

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

void driver::runGet(Session &session) {
  const Options &options = session.options;
  Document &document = session.open(options.inputs[0]);
  std::optional<passes::Path> path =
      passes::parsePath(options.arguments[0], document.context);
  if (!path || !session.advanceAllTo(Phase::Defaults))
    return;
  std::optional<passes::Found> found =
      passes::get(document.root(), *path, document.context);
  if (!found || !emit::checkJsonForm(found->datum, document.diags))
    return;
  auto print = [&](raw_ostream &os) {
    if (options.format || !isBare(found->field))
      return emit::printJson(found->datum, options.json, os);
    OutputBuffer out(os);
    printBare(found->datum, out);
  };
  deliverOnly({print}, &document, options);
}
