//===- Snippets.h - Writing whole lines of a project file -----------------===//
#pragma once

#include "cfgc/Basic/Format.h"
#include "cfgc/IR/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc::init {

/// A field whose value is a string.
inline std::string field(StringRef name, StringRef value) {
  return formatText("{}: {}\n", name, ir::quoteForJson(value));
}

inline std::string fields(StringRef name, ArrayRef<std::string> values) {
  std::string lines;
  for (StringRef value : values)
    lines += field(name, value);
  return lines;
}

inline std::string indent(StringRef lines, StringRef prefix) {
  std::string result;
  for (StringRef line : llvm::split(lines.rtrim('\n'), '\n'))
    result += (prefix + line + "\n").str();
  return result;
}

/// A field whose value is a message with the lines of \p body. It takes one
/// line if that is short enough.
inline std::string message(StringRef name, StringRef body) {
  std::string line =
      formatText("{} {{ {} }}\n", name,
                 llvm::join(llvm::split(body.rtrim('\n'), '\n'), " "));
  return line.size() <= 100
             ? line
             : formatText("{} {{\n{}}}\n", name, indent(body, "  "));
}

/// An entry of the map `severity`.
inline std::string severity(StringRef rule, StringRef value) {
  return message("severity",
                 field("key", rule) + formatText("value: {}\n", value));
}

} // namespace cfgc::init
