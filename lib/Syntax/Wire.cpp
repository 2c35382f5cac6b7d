//===- Wire.cpp - Reading protobuf's binary wire format -------------------===//
#include "cfgc/Syntax/Wire.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Syntax/SyntaxError.h"

using namespace cfgc;
using namespace cfgc::syntax;

StringRef syntax::describe(WireType type) {
  static constexpr StringRef names[] = {
      "a varint", "eight bytes",        "a length-prefixed value",
      "a group",  "the end of a group", "four bytes"};
  return names[size_t(type)];
}

StringRef syntax::describe(WireFault::Kind kind) {
  static constexpr StringRef causes[] = {"a value is cut short",
                                         "a varint is longer than ten bytes",
                                         "a tag is not valid",
                                         "a group is never closed",
                                         "a group ends that is not open",
                                         "groups are nested too deeply"};
  return causes[kind - WireFault::Truncated];
}

DiagnosticBuilder syntax::reportWireFault(WireFault::Kind kind, SourceLoc loc,
                                          DiagnosticEngine &diags) {
  if (kind == WireFault::TooDeep) {
    reportTooDeep(loc, diags);
    return {};
  }
  return diags.report(loc, rule::Syntax, "malformed binary protobuf: {}",
                      describe(kind));
}

bool WireReader::fail(WireFault::Kind kind, const char *at) {
  if (!fault)
    fault = {kind, at};
  return false;
}

void WireReader::skipGroup(const Record &record, unsigned depth) {
  if (record.type != WireType::StartGroup)
    return;
  if (depth > limits::messageDepth)
    fail(WireFault::TooDeep, record.begin);
  for (Record inner; read(inner, &record);)
    skipGroup(inner, depth + 1);
}
