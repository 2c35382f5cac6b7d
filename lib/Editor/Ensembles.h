//===- Ensembles.h - The names that a Triton ensemble takes from others ---===//
#pragma once

#include "Cursor.h"

namespace cfgc::editor {

/// The models or tensors that the string at \p cursor may name, without
/// quotes.
std::vector<Completion> completeInEnsemble(const Analysis &analysis,
                                           const Cursor &cursor);

/// The config of the model that the string at \p cursor names, or the tensor in
/// that config.
std::optional<Location> findInEnsemble(const Analysis &analysis,
                                       const Cursor &cursor);

} // namespace cfgc::editor
