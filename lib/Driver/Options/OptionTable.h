//===- OptionTable.h - The one table of commands and options --------------===//
#pragma once

#include "cfgc/Driver/Options.h"

namespace cfgc::driver {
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
};

ArrayRef<Command> allCommands();
ArrayRef<OptionGroup> allOptions();

} // namespace cfgc::driver
