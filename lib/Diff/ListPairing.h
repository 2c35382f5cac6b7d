//===- ListPairing.h - Pairing the elements of lists without names --------===//
#pragma once

#include "cfgc/Passes/PathCursor.h"

namespace cfgc::diff {
/// An element of each list, by its index, or of one alone.
struct ElementPair {
  static constexpr uint32_t none = UINT32_MAX;
  uint32_t oldIndex, newIndex;
};

/// A list of messages, and what is ignored in each.
struct ListSide {
  ir::Values values;
  passes::PathCursor::Elements ignored;
};

/// Pairs the elements that are equal, as a text diff pairs lines, and between
/// those the ones that are most alike. The result is in the order of both
/// lists. It may leave out elements that are identical or ignored.
std::vector<ElementPair> pairElements(const ListSide &before,
                                      const ListSide &after);
} // namespace cfgc::diff
