//===- LanguageServer.h - The fuzz target of `cfgc lsp` -------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

/// Runs a session that opens \p text as a config, sends each line of
/// \p messages, and then asks every question. Returns the promise that the
/// server has broken, if any.
cfgc::StringRef tryLanguageServer(cfgc::StringRef text,
                                  cfgc::StringRef messages, uint64_t seed);
