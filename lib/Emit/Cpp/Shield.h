//===- Shield.h - Keeping macros away from a header's names ---------------===//
#pragma once

#include "Model.h"

#include "cfgc/Basic/OutputBuffer.h"

#include "llvm/ADT/SetVector.h"

namespace cfgc::emit::cpp {
/// The names in a header that look like macros, and so may be some.
class Shield {
public:
  /// \p valueName is qualified, or empty.
  Shield(const Model &model, StringRef valueName);

  /// Drops the names that \p code does not have.
  void restrictTo(StringRef code);

  /// Sets the macros aside, and brings them back.
  void raise(OutputBuffer &out) const;
  void lower(OutputBuffer &out) const;

private:
  void add(StringRef qualified);
  void add(const Enum &enumeration);

  llvm::SetVector<StringRef> names;
};
} // namespace cfgc::emit::cpp
