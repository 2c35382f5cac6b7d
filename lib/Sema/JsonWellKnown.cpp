//===- JsonWellKnown.cpp - The messages that JSON writes as a string ------===//
#include "cfgc/Basic/Time.h"
#include "cfgc/Sema/JsonScalars.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::sema;
using schema::MessageType;
using syntax::Node;
using syntax::NodeKind;

static StringRef stringOf(const Node &node) {
  return node.kind == NodeKind::String ? node.text() : "";
}

void JsonScalarBinder::addTime(int64_t seconds, int32_t nanos, const Node &node,
                               const MessageType &type) {
  builder.addNumber(*type.find("nanos"), node.loc(), int64_t(nanos));
  builder.addNumber(*type.find("seconds"), node.loc(), seconds);
}

void JsonScalarBinder::bindTimestamp(const Node &node,
                                     const MessageType &type) {
  std::optional<Time> time = parseTimestamp(stringOf(node));
  if (!time)
    reportJsonMismatch(node, "a Timestamp",
                       "a date and time such as \"2024-01-31T08:00:00Z\"",
                       diags);
  else if (!findTimestampError(*time).empty())
    diags.report(node.valueRange, rule::OutOfRange,
                 "a Timestamp lies in the years 1 to 9999, in UTC");
  else
    addTime(time->seconds, time->nanos, node, type);
}

void JsonScalarBinder::bindDuration(const Node &node, const MessageType &type) {
  std::optional<Time> time = parseDuration(stringOf(node));
  if (!time)
    reportJsonMismatch(node, "a Duration", "seconds such as \"1.5s\"", diags);
  else if (std::abs(time->seconds) > Time::longestDuration)
    diags.report(node.valueRange, rule::OutOfRange,
                 "a Duration is at most {} seconds long",
                 Time::longestDuration);
  else
    addTime(time->seconds, time->nanos, node, type);
}

void JsonScalarBinder::bindFieldMask(const Node &node,
                                     const MessageType &type) {
  if (node.kind != NodeKind::String || node.text().contains('_')) {
    reportJsonMismatch(node, "a FieldMask",
                       "paths in lowerCamelCase such as \"maxSize,part.name\"",
                       diags);
    return;
  }
  if (node.text().empty())
    return;
  for (StringRef path : llvm::split(node.text(), ',')) {
    std::string names;
    for (char letter : path) {
      if (llvm::isUpper(letter))
        names += '_';
      names += llvm::toLower(letter);
    }
    builder.addString(type.fields[0], node.loc(), arena.save(names));
  }
}
