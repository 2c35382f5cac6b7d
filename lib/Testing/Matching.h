//===- Matching.h - Placing as many items as can be in bins ---------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <vector>

namespace cfgc::testing {
/// A maximum bipartite matching in which a bin takes several items.
class Matching {
public:
  struct Bin {
    size_t capacity = 0;
    std::vector<unsigned> items;
    size_t searched = 0; ///< How many of its items this round tried to move.
  };
  struct Item {
    SmallVector<unsigned, 2> choices; ///< The bins that it fits, best first.
    bool isPlaced = false;
  };

  std::vector<Bin> bins;
  std::vector<Item> items;

  /// Pothen and Fan's algorithm: a round takes linear time, and few are needed.
  void solve() {
    for (bool hasGrown = true; hasGrown;) {
      hasGrown = false;
      for (Bin &bin : bins)
        bin.searched = 0;
      for (auto [index, item] : llvm::enumerate(items))
        if (!item.isPlaced && place(index)) {
          item.isPlaced = true;
          hasGrown = true;
        }
    }
  }

private:
  /// An item that looks for a bin, and the seat that it would leave.
  struct Move {
    unsigned item;
    unsigned *seat;
    size_t choice = 0;
  };

  bool takeFreeSeat(unsigned item) {
    for (unsigned choice : items[item].choices)
      if (Bin &bin = bins[choice]; bin.items.size() < bin.capacity) {
        bin.items.push_back(item);
        return true;
      }
    return false;
  }

  /// Searches for a chain of items in which each takes the seat of the next.
  /// Only full bins are searched, so the seats stay where they are.
  bool place(unsigned item) {
    if (takeFreeSeat(item))
      return true;
    SmallVector<Move> chain{{item, nullptr}};
    while (!chain.empty()) {
      Move &move = chain.back();
      ArrayRef<unsigned> choices = items[move.item].choices;
      if (move.choice == choices.size()) {
        chain.pop_back();
        continue;
      }
      Bin &bin = bins[choices[move.choice]];
      if (bin.searched == bin.items.size()) {
        ++move.choice;
        continue;
      }
      unsigned &seat = bin.items[bin.searched++];
      chain.push_back({seat, &seat});
      if (takeFreeSeat(seat)) {
        for (size_t link = 1; link != chain.size(); ++link)
          *chain[link].seat = chain[link - 1].item;
        return true;
      }
    }
    return false;
  }
};
} // namespace cfgc::testing
