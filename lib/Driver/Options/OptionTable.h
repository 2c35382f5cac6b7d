//===- OptionTable.h - The one table of commands and options --------------===//
#pragma once

#include "cfgc/Driver/Options.h"

namespace cfgc::driver {
/// The commands whose help shows an option; by default, all.
struct Audience {
  bool includes(const Command &command) const;

  /// Names of commands, with spaces between them.
  StringRef only = {};
  StringRef except = {};
  /// Traits, of which a command needs one, and may have none.
  unsigned with = 0;
  unsigned without = 0;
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
  Audience audience = {};
};

struct OptionGroup {
  StringRef title;
  ArrayRef<OptionInfo> options;
  Audience audience = {};
};

ArrayRef<Command> allCommands();
ArrayRef<OptionGroup> allOptions();

bool canEmit(const Command &command, const OutputFormat &format);

/// What is wrong with the options together, if anything.
std::string findConflict(const Options &options);

} // namespace cfgc::driver
