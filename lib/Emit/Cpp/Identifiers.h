//===- Identifiers.h - Turning any text into C++ names --------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/StringSaver.h"

namespace cfgc::emit::cpp {
/// \p text with `_` for each character but ASCII letters, digits and \p kept.
std::string replaceEach(StringRef text, StringRef kept);
/// The same, with one `_` for each run of such characters.
std::string replaceRuns(StringRef text, StringRef kept);

/// Whether \p name is an identifier that neither C++, a common macro nor the
/// header's own guards lay claim to.
bool isUsable(StringRef name);

/// \p text if it is usable, or else the nearest name that is.
std::string makeUsable(StringRef text);

/// \p qualified as one word that no other name gives: `::a::b_c` is `a_b_1c`.
std::string mangle(StringRef qualified);

/// Starts the name of each macro that says that something is defined.
inline constexpr llvm::StringLiteral guardPrefix = "CFGC_DEFINES_";

/// Keeps the names of one namespace, struct or enum apart.
class Scope {
public:
  /// No type or static member can have the name of its struct, \p structName.
  explicit Scope(llvm::StringSaver &saver, StringRef structName = {})
      : saver(saver), structName(structName) {}

  struct Traits {
    bool isSynthetic = false; ///< It yields to a name from the schema.
    bool isStatic = false;    ///< Anything but a data member.
  };

  /// Takes the first free name that is like \p wanted.
  StringRef claim(StringRef wanted, bool isStatic = false);

  /// Takes \p name if it needs no change. Otherwise resolveConflicts() replaces
  /// it, so that a changed name never displaces another.
  void request(StringRef &name, Traits traits);
  void resolveConflicts();

private:
  bool tryToTake(StringRef name, bool isStatic);

  llvm::StringSaver &saver;
  StringRef structName;
  /// Each name that is taken, and how often it was wanted again.
  llvm::DenseMap<StringRef, unsigned> taken;
  std::vector<std::pair<StringRef *, bool>> conflicts;
};
} // namespace cfgc::emit::cpp
