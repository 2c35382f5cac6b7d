//===- ItemEditor.h - Removing and adding the items of one outline --------===//
#pragma once

#include "Outline.h"
#include "ValuePrinter.h"

namespace cfgc::edit {

/// The line breaks of a text, so that a very long line is not scanned for each
/// item.
class LineBreaks {
public:
  explicit LineBreaks(StringRef text);

  /// The offset of the first from \p offset on, or else the text's size.
  size_t next(size_t offset) const {
    return *std::ranges::lower_bound(offsets, offset);
  }
  /// The offset after the last one before \p offset, or else 0.
  size_t endOfPrevious(size_t offset) const;

private:
  std::vector<uint32_t> offsets;
};

/// Collects the removals and insertions in one message or list, and then makes
/// the edits that a person would: whole lines where an item has lines of its
/// own, and new items in the manner of their neighbours. The text must end in a
/// line break, and the edits have `\n` for one.
class ItemEditor {
public:
  /// \p isWithinLine says whether the outline around it is written on one line.
  ItemEditor(const syntax::Tree &tree, const LineBreaks &breaks,
             const syntax::TreeNode &node, bool isWithinLine)
      : outline(tree, node), tree(tree), breaks(breaks), text(tree.text()),
        isWithinLine(isWithinLine), isRemoved(outline.items.size()) {}

  void remove(size_t index) { isRemoved[index] = true; }
  /// An \p index past the last item stands for the end.
  void insertAfter(size_t index, NewItem item) {
    insertions.emplace_back(index, std::move(item));
  }
  bool isAllRemoved() const {
    return llvm::all_of(isRemoved, std::identity()) && insertions.empty();
  }

  /// Whether it is between brackets on one line.
  bool isOneLine() const;
  /// The style of a message that replaces or follows \p item.
  Style styleLike(const Item &item) const;

  void finish(ValuePrinter &printer, std::vector<Edit> &edits);

  const Outline outline;

private:
  size_t lineBegin(size_t offset) const;
  size_t lineEnd(size_t offset) const { return breaks.next(offset) + 1; }
  StringRef indentationAt(size_t offset) const;
  bool startsLine(size_t offset) const {
    return lineBegin(offset) + indentationAt(offset).size() == offset;
  }
  bool endsLine(size_t offset) const;
  bool sharesLine(size_t from, size_t to) const {
    return breaks.next(from) >= to;
  }
  size_t commentsAbove(size_t offset) const;
  StringRef separatorBetween() const;

  Edit removeRun(size_t first, size_t last) const;
  Edit fillEmpty(ValuePrinter &printer) const;
  void insert(size_t index, ArrayRef<NewItem> added, bool isLast,
              ValuePrinter &printer, std::vector<Edit> &edits);

  const syntax::Tree &tree;
  const LineBreaks &breaks;
  StringRef text;
  bool isWithinLine;
  std::vector<bool> isRemoved;
  std::vector<std::pair<size_t, NewItem>> insertions;
};

} // namespace cfgc::edit
