//===- ItemEditor.cpp - Removing and adding the items of one outline ------===//
#include "ItemEditor.h"
#include "cfgc/Basic/Unicode.h"

#include <map>

using namespace cfgc;
using namespace cfgc::edit;

static constexpr StringRef spaces = " \t";

LineBreaks::LineBreaks(StringRef text) {
  for (size_t at = 0; (at = text.find('\n', at)) != StringRef::npos; ++at)
    offsets.push_back(at);
  offsets.push_back(text.size());
}

size_t LineBreaks::endOfPrevious(size_t offset) const {
  auto following = std::ranges::lower_bound(offsets, offset);
  return following == offsets.begin() ? 0 : following[-1] + 1;
}

size_t ItemEditor::lineBegin(size_t offset) const {
  size_t begin = breaks.endOfPrevious(offset);
  return begin == 0 && text.starts_with(byteOrderMark) ? byteOrderMark.size()
                                                       : begin;
}

StringRef ItemEditor::indentationAt(size_t offset) const {
  StringRef line = text.slice(lineBegin(offset), offset);
  return line.take_front(line.find_first_not_of(spaces));
}

bool ItemEditor::endsLine(size_t offset) const {
  return StringRef("#\r\n").contains(text.substr(offset).ltrim(spaces).front());
}

bool ItemEditor::isOneLine() const {
  return &outline.node != &tree.root() &&
         sharesLine(outline.node.begin, outline.node.end);
}

/// Where the comment lines begin that belong to the item at \p offset. Those
/// that open the file or name its schema belong to no item.
size_t ItemEditor::commentsAbove(size_t offset) const {
  size_t own = lineBegin(offset), begin = own;
  while (begin > lineBegin(0) &&
         text.slice(lineBegin(begin - 1), begin).ltrim(spaces).starts_with("#"))
    begin = lineBegin(begin - 1);
  StringRef comments = text.slice(begin, own);
  bool isFirst =
      &outline.node == &tree.root() && offset == outline.items[0].begin;
  return isFirst && (text.slice(lineBegin(0), begin).trim().empty() ||
                     comments.contains("proto-file") ||
                     comments.contains("proto-message"))
             ? own
             : begin;
}

/// The separator that stands between the items but not after the last, if any.
StringRef ItemEditor::separatorBetween() const {
  ArrayRef<Item> items = outline.items;
  if (outline.isList)
    return ",";
  return items.size() > 1 && items.back().separator.empty()
             ? items.drop_back().back().separator
             : "";
}

Style ItemEditor::styleLike(const Item &item) const {
  Style style{indentationAt(item.begin).str()};
  if (StringRef outer = indentationAt(outline.node.begin);
      &outline.node != &tree.root() && style.indentation.size() > outer.size())
    style.level = indentationAt(item.begin).drop_front(outer.size());
  style.isOneLine = isOneLine() || (!startsLine(item.begin) &&
                                    sharesLine(item.begin, item.valueEnd));
  style.separator =
      style.isOneLine && !outline.isList ? separatorBetween() : "";
  if (!item.node || isList(tree, *item.node))
    return style;

  if (text.slice(item.begin + item.name.size(), item.valueBegin)
          .starts_with(":"))
    style.beforeBrace = ": ";
  ItemEditor inner(tree, breaks, *item.node, false);
  if (inner.outline.items.empty())
    return style;
  const Item &first = inner.outline.items.front();
  style.isOneLine = inner.isOneLine();
  style.padding = first.begin == item.valueBegin + 1 ? "" : " ";
  style.endsInSeparator = !inner.outline.items.back().separator.empty();
  style.separator = style.endsInSeparator ? inner.outline.items.back().separator
                                          : inner.separatorBetween();
  if (StringRef deeper = indentationAt(first.begin);
      startsLine(first.begin) && deeper.size() > style.indentation.size())
    style.level = deeper.drop_front(style.indentation.size());
  return style;
}

/// Removes items that follow each other on a line.
Edit ItemEditor::removeRun(size_t first, size_t last) const {
  size_t begin = outline.items[first].begin, end = outline.items[last].end();
  if (startsLine(begin) && endsLine(end)) {
    begin = commentsAbove(begin);
    end = lineEnd(end);
  } else if (startsLine(begin) ||
             (last + 1 != outline.items.size() && !endsLine(end))) {
    end = text.find_first_not_of(spaces, end);
  } else {
    begin = text.take_front(begin).rtrim(spaces).size();
  }
  return {begin, end - begin, ""};
}

/// With no neighbour to follow, new items get the standard layout.
Edit ItemEditor::fillEmpty(ValuePrinter &printer) const {
  bool isRoot = &outline.node == &tree.root();
  size_t opener = outline.node.begin, closer = outline.node.end - 1;
  bool holdsScalars =
      outline.isList && !insertions[0].second.values[0].field()->isMessage();
  StringRef outer = isRoot ? "" : indentationAt(opener);
  Style style{.indentation = isRoot ? "" : outer.str() + "  ",
              .isOneLine = isOneLine() && (isWithinLine || holdsScalars)};
  std::string items;
  for (const NewItem &item : llvm::make_second_range(insertions))
    items += (items.empty()    ? ""
              : outline.isList ? ","
                               : "") +
             (style.isOneLine ? " " : "\n" + style.indentation) +
             printer.print(item, style);

  if (isRoot)
    return text.substr(lineBegin(0)).trim().empty()
               ? Edit{lineBegin(0), 0, items.substr(1)}
               : Edit{text.size(), 0, items.substr(1) + "\n"};
  if (startsLine(closer))
    return {lineBegin(closer), 0, items.substr(1) + "\n"};
  if (style.isOneLine)
    return {opener + 1, closer - opener - 1,
            holdsScalars ? items.substr(1) : items + " "};
  return {opener + 1, closer - opener - 1, items + "\n" + outer.str()};
}

/// Adds items after the one at \p index. \p isLast says whether none follows.
void ItemEditor::insert(size_t index, ArrayRef<NewItem> added, bool isLast,
                        ValuePrinter &printer, std::vector<Edit> &edits) {
  const Item &anchor = outline.items[index];
  StringRef between = separatorBetween();
  StringRef separator =
      anchor.separator.empty() && index + 1 == outline.items.size()
          ? between
          : anchor.separator;
  bool hasOwnLines = startsLine(anchor.begin) && endsLine(anchor.end());
  bool breaksLines =
      hasOwnLines ||
      (startsLine(anchor.begin) &&
       (index + 1 == outline.items.size() ||
        !sharesLine(anchor.end(), outline.items[index + 1].begin)) &&
       &outline.node != &tree.root());
  size_t above = hasOwnLines ? commentsAbove(anchor.begin) : 0;
  bool isSetOff = index != 0 && above > 1 &&
                  text.slice(lineBegin(above - 1), above).trim().empty();

  Style style = styleLike(anchor);
  std::string written;
  for (const NewItem &item : added) {
    bool isMessage =
        !item.values.empty() && item.values[0].field()->isMessage();
    written += breaksLines
                   ? (isSetOff && isMessage && anchor.node ? "\n\n" : "\n") +
                         style.indentation
                   : " ";
    written += printer.print(item, style);
    written +=
        isLast && &item == &added.back() && !between.empty() ? "" : separator;
  }

  if (isRemoved[index] && !hasOwnLines) {
    // The new items take its place, so the brackets keep their spacing.
    isRemoved[index] = false;
    edits.push_back({anchor.begin, anchor.end() - anchor.begin,
                     StringRef(written).ltrim().str()});
    return;
  }
  if (anchor.separator.empty() && !isRemoved[index])
    edits.push_back({anchor.valueEnd, 0, separator.str()});
  edits.push_back(hasOwnLines
                      ? Edit{lineEnd(anchor.end()), 0, written.substr(1) + "\n"}
                      : Edit{anchor.end(), 0, written});
}

void ItemEditor::finish(ValuePrinter &printer, std::vector<Edit> &edits) {
  ArrayRef<Item> items = outline.items;
  if (items.empty()) {
    if (!insertions.empty())
      edits.push_back(fillEmpty(printer));
    return;
  }

  // New items follow the nearest one that stays.
  std::map<size_t, SmallVector<NewItem, 1>> byAnchor;
  for (auto &[wanted, item] : insertions) {
    size_t index = std::min(wanted, items.size() - 1);
    while (index != 0 && isRemoved[index])
      --index;
    byAnchor[index].push_back(std::move(item));
  }
  size_t keptCount = items.size(); // Up to the last that stays.
  while (keptCount != 0 && isRemoved[keptCount - 1])
    --keptCount;
  for (const auto &[index, added] : byAnchor)
    insert(index, added, index + 1 >= keptCount, printer, edits);
  if (keptCount != 0 && keptCount != items.size() &&
      !byAnchor.contains(keptCount - 1) && !separatorBetween().empty())
    edits.push_back({items[keptCount - 1].separatorBegin,
                     items[keptCount - 1].separator.size(), ""});

  for (size_t first = 0; first != items.size(); ++first)
    if (isRemoved[first]) {
      size_t last = first;
      while (last + 1 != items.size() && isRemoved[last + 1] &&
             sharesLine(items[last].end(), items[last + 1].begin))
        ++last;
      edits.push_back(removeRun(first, last));
      first = last;
    }
}
