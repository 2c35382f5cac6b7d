//===- Requests.h - Answering the requests about one file -----------------===//
#pragma once

#include "OpenFiles.h"

namespace cfgc::lsp {

/// The providers that `initialize` announces.
json::Object describeProviders();

bool isFileRequest(StringRef method);

llvm::Expected<json::Value> answerFileRequest(StringRef method,
                                              const json::Value &parameters,
                                              OpenFiles &files);

} // namespace cfgc::lsp
