//===- Layout.cpp - Printing a profile as Arm NN does ---------------------===//
#include "Profile.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/OutputBuffer.h"

#include <charconv>

using namespace cfgc;
using namespace cfgc::dialect;

namespace {
class LayoutPrinter {
public:
  explicit LayoutPrinter(raw_ostream &os) : out(os) {}

  void printProfile(ir::Message profile);

private:
  void printDetail(ir::Value detail);
  void printTensor(ir::Value tensor);
  void printEvent(ir::Value event);
  void printMeasurement(ir::Value measurement, size_t id);
  void printGuid(ir::Value guid);

  void open(char bracket) {
    out << bracket;
    ++depth;
    isFirst = true;
  }
  void close(char bracket) {
    --depth;
    startLine();
    out << bracket;
    isFirst = false;
  }
  void startLine() {
    out << '\n';
    out.commit(std::fill_n(out.reserve(depth), depth, '\t'));
  }
  /// Starts the line of the next member or element.
  void next() {
    if (!std::exchange(isFirst, false))
      out << ',';
    startLine();
  }
  void openTimed(StringRef label, size_t id);
  void printMember(StringRef key, StringRef value, StringRef colon = ": ");
  void printEscaped(StringRef text);
  void printUnsigned(uint64_t number) {
    out.commit(writeUnsigned(number, out.reserve(numberRoom)));
  }

  OutputBuffer out;
  unsigned depth = 0;
  bool isFirst = true;
  size_t lastId = 0;
};
} // namespace

void LayoutPrinter::printEscaped(StringRef text) {
  if (findByte<ByteRange{0, 0x1F}, ByteRange{'"', '"'}, ByteRange{'\\', '\\'}>(
          text.begin(), text.end()) == text.end())
    out << text;
  else
    out << StringRef(emit::toJson(text)).drop_front().drop_back();
}

void LayoutPrinter::printMember(StringRef key, StringRef value,
                                StringRef colon) {
  next();
  out << '"';
  printEscaped(key);
  out << '"' << colon << '"';
  printEscaped(value);
  out << '"';
}

void LayoutPrinter::printGuid(ir::Value guid) {
  if (guid)
    printMember("GUID", std::to_string(guid.bits()));
}

void LayoutPrinter::openTimed(StringRef label, size_t id) {
  next();
  out << '"';
  printEscaped(label);
  out << profile::idMark;
  printUnsigned(id);
  out << "\": ";
  open('{');
}

void LayoutPrinter::printMeasurement(ir::Value measurement, size_t id) {
  constexpr size_t longestSample = 320;
  openTimed(measurement["label"].asString(), id);
  printMember("type", "Measurement");
  if (ir::Values samples = measurement.all("raw"); !samples.empty()) {
    next();
    out << "\"raw\": ";
    open('[');
    for (ir::Value sample : samples) {
      next();
      char *text = out.reserve(longestSample);
      out.commit(std::to_chars(text, text + longestSample, sample.asDouble(),
                               std::chars_format::fixed, 6)
                     .ptr);
    }
    close(']');
  }
  printMember("unit", measurement["unit"].enumName());
  close('}');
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
  close('}');
}

void LayoutPrinter::printTensor(ir::Value tensor) {
  next();
  out << '"';
  printEscaped(tensor["name"].asString());
  out << "\": ";
  open('{');
  ir::Values shape = tensor.all("shape");
  std::string sizes;
  for (ir::Value size : shape)
    sizes += (sizes.empty() ? "" : ",") + std::to_string(size.asInt());
  printMember("Shape", "[" + sizes + "]");
  if (ir::Value dataType = tensor["data_type"])
    printMember("DataType", dataType.asString());
  printMember("Num Dims", std::to_string(shape.size()));
  close('}');
}

void LayoutPrinter::printDetail(ir::Value detail) {
  next();
  open('{');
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
  close('}');
}

void LayoutPrinter::printProfile(ir::Message profile) {
  open('{');
  next();
  out << "\"ArmNN\": ";
  open('{');
  if (ir::Values details = profile.all("details"); !details.empty()) {
    // The array and its elements all stand at the margin of "ArmNN".
    --depth;
    startLine();
    out << "\"Graph\":[";
    for (ir::Value detail : details)
      printDetail(detail);
    startLine();
    out << ']';
    ++depth;
  }
  for (ir::Value event : profile.all("events"))
    printEvent(event);
  // Arm NN ends the last member's line even if there is none.
  if (isFirst)
    out << '\n';
  close('}');
  close('}');
  out << '\n';
}

void profile::printLayout(ir::Message profile, raw_ostream &os) {
  LayoutPrinter(os).printProfile(profile);
}
