//===- Layout.cpp - Printing a profile as Arm NN does ---------------------===//
#include "Profile.h"
#include "cfgc/Emit/JsonWriter.h"

#include "llvm/ADT/SmallString.h"

#include <charconv>

using namespace cfgc;
using namespace cfgc::dialect;

namespace {
class LayoutPrinter {
public:
  explicit LayoutPrinter(raw_ostream &os)
      : json(os, /*isCompact=*/false, "\t") {}

  void printProfile(ir::Message profile);

private:
  void printDetails(ir::Values details);
  void printDetail(ir::Value detail);
  void printTensor(ir::Value tensor);
  void printEvent(ir::Value event);
  void printMeasurement(ir::Value measurement, size_t id);
  void printGuid(ir::Value guid);
  void openTimed(StringRef label, size_t id);
  void printMember(StringRef key, StringRef value, StringRef colon = ": ");

  emit::JsonWriter json;
  size_t lastId = 0;
};
} // namespace

void LayoutPrinter::printMember(StringRef key, StringRef value,
                                StringRef colon) {
  json.beginElement();
  json.string(key);
  json.word(colon);
  json.string(value);
}

void LayoutPrinter::printGuid(ir::Value guid) {
  if (guid)
    printMember("GUID", std::to_string(guid.bits()));
}

void LayoutPrinter::openTimed(StringRef label, size_t id) {
  json.key(
      llvm::SmallString<128>({label, profile::idMark, std::to_string(id)}));
  json.open('{');
}

void LayoutPrinter::printMeasurement(ir::Value measurement, size_t id) {
  openTimed(measurement["label"].asString(), id);
  printMember("type", "Measurement");
  if (ir::Values samples = measurement.all("raw"); !samples.empty()) {
    json.key("raw");
    json.open('[');
    for (ir::Value sample : samples) {
      char text[profile::fixedNotationRoom];
      char *end = std::to_chars(text, std::end(text), sample.asDouble(),
                                std::chars_format::fixed, 6)
                      .ptr;
      json.beginElement();
      json.word({text, size_t(end - text)});
    }
    json.close(']');
  }
  printMember("unit", measurement["unit"].enumName());
  json.close('}');
}

void LayoutPrinter::printEvent(ir::Value event) {
  size_t id = ++lastId;
  openTimed(event["label"].asString(), id);
  printGuid(event["guid"]);
  printMember("type", "Event");
  for (ir::Value measurement : event.all("measurements"))
    printMeasurement(measurement, id);
  for (ir::Value child : event.all("events"))
    printEvent(child);
  json.close('}');
}

void LayoutPrinter::printTensor(ir::Value tensor) {
  json.key(tensor["name"].asString());
  json.open('{');
  ir::Values shape = tensor.all("shape");
  std::string sizes;
  for (ir::Value size : shape)
    sizes += (sizes.empty() ? "" : ",") + std::to_string(size.asInt());
  printMember("Shape", "[" + sizes + "]");
  if (ir::Value dataType = tensor["data_type"])
    printMember("DataType", dataType.asString());
  printMember("Num Dims", std::to_string(shape.size()));
  json.close('}');
}

void LayoutPrinter::printDetail(ir::Value detail) {
  json.beginElement();
  json.open('{');
  printMember("Name", detail["name"].asString());
  printGuid(detail["guid"]);
  for (ir::Value tensor : detail.all("tensors"))
    printTensor(tensor);
  for (ir::Value parameter : detail.all("parameters")) {
    StringRef name = parameter["name"].asString();
    // Arm NN prints this one itself, and leaves the rest to the descriptor.
    printMember(name, parameter["value"].asString(),
                name == "Convolution Method" ? ": " : " : ");
  }
  json.close('}');
}

/// The array, its elements and its closing bracket all have the indentation of
/// the "ArmNN" around them.
void LayoutPrinter::printDetails(ir::Values details) {
  json.shift(-1);
  json.beginElement();
  json.word("\"Graph\":");
  json.shift(-1);
  json.open('[');
  for (ir::Value detail : details)
    printDetail(detail);
  json.shift(1);
  json.close(']');
  json.shift(1);
}

void LayoutPrinter::printProfile(ir::Message profile) {
  json.open('{');
  json.key("ArmNN");
  json.open('{');
  ir::Values details = profile.all("details"), events = profile.all("events");
  if (!details.empty())
    printDetails(details);
  for (ir::Value event : events)
    printEvent(event);
  // Arm NN ends the last member's line even if there is none.
  if (details.empty() && events.empty())
    json.word("\n\n\t");
  json.close('}');
  json.close('}');
  json.word("\n");
}

void profile::printLayout(ir::Message profile, raw_ostream &os) {
  LayoutPrinter(os).printProfile(profile);
}
