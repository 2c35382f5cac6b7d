//===- OptionTable.h - The one table of commands and options --------------===//
#pragma once

#include "cfgc/Driver/Options.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc::driver {
/// The commands whose help shows a group of options; by default, all.
struct Audience {
  bool includes(const Command &command) const;

  /// Names of commands, with spaces between them.
  StringRef only = {};
  StringRef except = {};
  unsigned without = 0; ///< Traits that a command may not have.
};

struct OptionInfo {
  enum Value : uint8_t {
    None,
    Text,
    File,
    Directory,
    Joined,  ///< Directly after the short name, as in `-Werror`.
    Optional ///< Only after `=`.
  };

  bool isRepeatable() const {
    return value == Joined || help.ends_with("repeatable");
  }

  StringRef shortName; ///< With its dash, as is the next; either may be empty.
  StringRef longName;
  Value value;
  StringRef valueName;
  StringRef help;
  /// Stores the value, which is null if there is none. Returns what is wrong
  /// with it, if anything.
  std::string (*apply)(Options &, StringRef value);
  /// All that the value may be, if that is a list.
  std::vector<std::string> (*choices)() = nullptr;
};

struct OptionGroup {
  StringRef title;
  ArrayRef<OptionInfo> options;
  Audience audience = {};
};

ArrayRef<Command> allCommands();
ArrayRef<OptionGroup> allOptions();

/// Whether \p word is one of \p words, which have spaces between them.
inline bool isAmongWords(StringRef word, StringRef words) {
  return !word.empty() && llvm::is_contained(llvm::split(words, ' '), word);
}

/// Whether \p option is not one that only other commands have as their own.
bool takesOption(const Command &command, const OptionInfo &option);

bool canEmit(const Command &command, const OutputFormat &format);

/// What is wrong with \p options together, if anything. They were set by
/// \p given.
std::string findConflict(const Options &options,
                         ArrayRef<const OptionInfo *> given);

} // namespace cfgc::driver
