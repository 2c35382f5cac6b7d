//===- BuiltinFiles.h - The `.proto` files that need no `-I` --------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc::schema {
struct BuiltinFile {
  StringRef name; ///< As imported.
  StringRef text;
};

ArrayRef<BuiltinFile> builtinFiles();
} // namespace cfgc::schema
