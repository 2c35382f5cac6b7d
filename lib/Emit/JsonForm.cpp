//===- JsonForm.cpp - Finding what JSON cannot hold -----------------------===//
#include "WellKnownText.h"
#include "cfgc/Emit/Json.h"

#include <cmath>

using namespace cfgc;
using schema::WellKnown;

static std::string findError(ir::Message message) {
  switch (message.type().wellKnown) {
  case WellKnown::Timestamp:
  case WellKnown::Duration:
  case WellKnown::FieldMask:
    return emit::formatWellKnown(message).error.str();
  case WellKnown::Value:
    return std::isfinite(message["number_value"].asDouble())
               ? ""
               : "its number is not finite";
  case WellKnown::Any:
    if (StringRef url = message["type_url"].asString();
        !message.unpacked() &&
        !(url.empty() && message["value"].asString().empty()))
      return formatText("no loaded message '{}' decodes its bytes", url);
    return "";
  default:
    return "";
  }
}

static void check(ir::Message message, DiagnosticEngine &diags);

static void check(ir::Values values, DiagnosticEngine &diags) {
  const schema::Field *field = values.field();
  if (field && field->message && field->message->reachesWellKnown)
    for (ir::Value value : values)
      check(value.asMessage(), diags);
}

static void check(ir::Message message, DiagnosticEngine &diags) {
  if (!message || !message.type().reachesWellKnown)
    return;
  if (std::string error = findError(message); !error.empty())
    diags.report(message.loc(), rule::NoJsonForm,
                 "this {} has no JSON form: {}", message.type().name(), error);
  check(message.unpacked(), diags);
  for (ir::Values values : message.fields())
    check(values, diags);
}

bool emit::checkJsonForm(const ir::Datum &datum, DiagnosticEngine &diags) {
  unsigned errorsBefore = diags.errorCount();
  if (const auto *values = datum.getIf<ir::Values>())
    check(*values, diags);
  else if (const auto *array = datum.getIf<ir::Array>())
    for (const ir::Datum &element : *array)
      checkJsonForm(element, diags);
  else if (const auto *object = datum.getIf<ir::Object>())
    for (const ir::Member &member : *object)
      checkJsonForm(member.value, diags);
  else
    check(datum.asMessage(), diags);
  return diags.errorCount() == errorsBefore;
}
