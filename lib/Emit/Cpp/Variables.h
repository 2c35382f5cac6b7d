//===- Variables.h - The arrays and messages that a value points to -------===//
#pragma once

#include "Code.h"

#include "cfgc/Basic/OutputBuffer.h"

#include "llvm/ADT/DenseMap.h"

namespace cfgc::emit::cpp {
/// Prints one variable for each distinct initializer, in the namespace
/// NAME_data. An initializer names only earlier variables, so equal subtrees
/// have equal text.
class Variables {
public:
  enum class Form : uint8_t { Plain, Array, Boxed };

  /// All of a variable's declaration but its name.
  struct Shape {
    Form form;
    StringRef type;
    size_t elements = 0;      ///< Of an array.
    bool isReference = false; ///< Whether it is bound to a temporary.

    bool operator==(const Shape &) const = default;
  };

  Variables(StringRef namespaceName, OutputBuffer &out)
      : namespaceName(namespaceName), out(out) {}

  /// The name of the variable with this definition. A new one is named after
  /// \p purpose, which may be any text. It is followed by readPadding bytes.
  StringRef intern(const Shape &shape, StringRef initializer,
                   StringRef purpose);

  /// Closes the namespace, and gives a hash of all the initializers.
  uint64_t finish();

private:
  struct Variable {
    Shape shape;
    StringRef initializer;
    StringRef name;
  };

  StringRef makeName(StringRef purpose);
  void print(const Variable &variable);

  StringRef namespaceName;
  OutputBuffer &out;
  Arena arena;
  llvm::DenseMap<uint64_t, const Variable *> byHash;
  uint64_t count = 0;
  uint64_t digest = 0;
};

/// Unlike llvm::hash_combine, the same on every run.
inline uint64_t combineHashes(uint64_t earlier, uint64_t later) {
  return std::rotl(earlier, 27) * 0x9E3779B97F4A7C15 + later;
}
} // namespace cfgc::emit::cpp
