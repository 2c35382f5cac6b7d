//===- Shape.h - The field paths that a file uses -------------------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

#include <map>
#include <set>

namespace cfgc::init {

/// What a file writes under one path, wherever it does so. Files of one type
/// often have the very same shape, which is then fitted only once.
struct Shape {
  enum Value : uint8_t {
    Message = 1,
    Integer = 2,
    Float = 4,
    Word = 8,
    String = 16
  };

  /// A text that is the same for equal shapes only.
  std::string key() const;

  /// Adds the names in brackets, without any URL prefix, at any depth.
  void collectTypeNames(std::set<std::string> &names) const;

  uint8_t values = 0;
  bool isRepeated = false;
  std::set<std::string, std::less<>> words;
  std::map<std::string, Shape, std::less<>> fields;
};

/// The shape of what can be parsed of a file in text format.
Shape readShape(SourceBuffer &buffer, syntax::ParseContext context);

} // namespace cfgc::init
