//===- Variables.h - The arrays and messages that a value points to -------===//
#pragma once

#include "Code.h"

#include "cfgc/Basic/OutputBuffer.h"

#include "llvm/ADT/DenseMap.h"

namespace cfgc::emit::cpp {
/// Holds one variable for each distinct initializer. An initializer names only
/// earlier variables, so equal subtrees have equal text.
class Variables {
public:
  enum class Form : uint8_t { Single, Array, Boxed };

  /// All of a variable's declaration but its name.
  struct Shape {
    Form form;
    StringRef type;
    size_t elements = 0;      ///< Of an array.
    bool isReference = false; ///< Whether it is bound to a temporary.

    bool operator==(const Shape &) const = default;
  };

  /// Takes the initializer from \p start on out of \p code, and returns the
  /// name of the variable that has it. A new one is named after \p purpose,
  /// which may be any text.
  StringRef intern(const Shape &shape, Code &code, size_t start,
                   StringRef purpose);

  /// A hash of all the initializers.
  uint64_t hash() const { return digest; }

  void print(StringRef namespaceName, OutputBuffer &out) const;

private:
  struct Variable {
    Shape shape;
    size_t start, size; ///< Of its initializer in `definitions`.
    StringRef name;
  };

  /// An initializer that stays where it was written.
  struct HugeText {
    size_t offset; ///< In `definitions`.
    StringRef text;
    Block storage;
  };

  StringRef makeName(StringRef purpose);
  void declare(const Shape &shape, StringRef name);

  Arena arena;
  Code definitions;
  std::vector<HugeText> hugeTexts;
  llvm::DenseMap<uint64_t, const Variable *> byHash;
  uint64_t count = 0;
  uint64_t digest = 0;
};
} // namespace cfgc::emit::cpp
