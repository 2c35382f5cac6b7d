//===- Inference.h - A schema for files that have none --------------------===//
#pragma once

#include "cfgc/Sema/Sema.h"

namespace cfgc::sema {
struct InferenceInput {
  syntax::ParseFunction parse;
  SourceBuffer *buffer;
};

/// Gives each field path of the inputs one type. The root is the pool's first
/// message. Warns of mixed types; errors are left for bind() to report.
/// Returns null if there are too many paths.
///
/// JSON states its types, so if all inputs are JSON nothing is guessed: a path
/// with values of several types is a `google.protobuf.Value`. Unless
/// \p keepsNulls, a member that is null counts as absent.
std::unique_ptr<schema::Pool> inferSchema(ArrayRef<InferenceInput> inputs,
                                          syntax::ParseContext context,
                                          bool keepsNulls = true);

} // namespace cfgc::sema
