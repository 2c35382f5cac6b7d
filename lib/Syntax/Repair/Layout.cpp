//===- Layout.cpp - How well brackets agree with indentation --------------===//
#include "Layout.h"

using namespace cfgc;
using namespace cfgc::syntax;

namespace {
/// Matches and scores the items of a Layout. A line is compared with the one
/// before it in the same brackets, not with an ideal column, so any width of
/// indentation is fine and one careless line has a small, fixed cost.
class LayoutBuilder {
public:
  explicit LayoutBuilder(Layout &layout) : layout(layout) {}

  void run();

private:
  struct Block {
    unsigned opener = Layout::none;
    StringRef name;
    /// The indentation of the opener's line, and the one that it should have
    /// had if it is uneven. The body and the closer may follow either.
    unsigned indent = 0, evenIndent = 0;
    std::optional<unsigned>
        lineIndent; ///< That of the last line directly in it.
    bool holdsNamesake = false;
  };

  void charge(unsigned item, unsigned cost) {
    layout.cost += cost;
    layout.suspects.push_back(item);
  }
  void checkLine(unsigned index);
  void open(unsigned index);
  void close(unsigned index);

  Layout &layout;
  bool isIndented =
      llvm::any_of(layout.items, std::mem_fn(&Layout::Item::indent));
  SmallVector<Block, 16> blocks{Block()};
  unsigned evenIndent = 0; ///< As in Block, for the current line.
};
} // namespace

void LayoutBuilder::checkLine(unsigned index) {
  const Layout::Item &item = layout.items[index];
  // A line after a colon, or one that starts with a comma, continues the line
  // before it and may have any indentation.
  if (index && (layout.items[index - 1].text() == ":" || item.text() == ","))
    return;
  Block &block = blocks.back();
  std::optional<unsigned> before = std::exchange(block.lineIndent, item.indent);
  if (before == item.indent)
    return;
  if (block.opener == Layout::none ||
      item.indent > std::min(block.indent, block.evenIndent)) {
    if (before) {
      charge(index, Layout::UnevenLine);
      evenIndent = *before;
    }
    return;
  }
  bool isFirstInside = index == block.opener + 1 && item.indent == block.indent;
  if (isFirstInside)
    charge(index, isIndented * Layout::UnindentedBody);
  else
    charge(index, Layout::EscapedLine);
}

void LayoutBuilder::open(unsigned index) {
  ArrayRef<Layout::Item> before = ArrayRef(layout.items).take_front(index);
  if (!before.empty() && before.back().text() == ":")
    before = before.drop_back();
  StringRef name = before.empty() ? "" : before.back().text();
  if (name.size() > 1 && name == blocks.back().name &&
      !std::exchange(blocks.back().holdsNamesake, true))
    charge(index, Layout::SelfNesting);
  blocks.push_back({index, name, layout.items[index].indent, evenIndent});
}

void LayoutBuilder::close(unsigned index) {
  Layout::Item &closer = layout.items[index];
  auto matches = [&](size_t outward) {
    return outward + 1 < blocks.size() &&
           pairOf(*layout.items[blocks.rbegin()[outward].opener].begin) ==
               pairOf(*closer.begin);
  };
  if (!matches(0)) {
    charge(index, Layout::Error);
    // The inner bracket is unclosed only if there are too few closers of its
    // kind.
    if (!matches(1) ||
        layout.surplus[pairOf(*layout.items[blocks.back().opener].begin)] <= 0)
      return;
    blocks.pop_back();
  }
  Block block = blocks.pop_back_val();
  closer.partner = block.opener;
  layout.items[block.opener].partner = index;

  // A run of closers, as in `}]`, starts a line together.
  const Layout::Item &previous = layout.items[index - 1];
  bool isInRun = previous.closes && previous.partner != Layout::none &&
                 areOnDifferentLines(layout.items[previous.partner], previous);
  if (closer.startsLine || isInRun) {
    if (closer.indent != block.indent && closer.indent != block.evenIndent)
      charge(index, Layout::MisalignedCloser);
  } else if (block.lineIndent && layout.items[block.opener + 1].startsLine) {
    charge(index, Layout::TrailingCloser);
  }
}

void LayoutBuilder::run() {
  for (auto [index, item] : llvm::enumerate(layout.items)) {
    item.enclosing = blocks.back().opener;
    if (item.startsLine)
      evenIndent = item.indent;
    if (item.closes)
      close(index);
    else if (item.startsLine && !item.isEnd())
      checkLine(index);
    if (item.opens)
      open(index);
  }
  for (; blocks.size() > 1; blocks.pop_back())
    charge(layout.items.size() - 1, Layout::Error);
}

Layout::Layout(StringRef text, const RepairableLanguage &language)
    : text(text) {
  const GrammarInfo &grammar = language.grammar;
  Item item{{text.begin()}};
  do {
    Token token = grammar.lexSignificant(item.end(), text.end());
    std::optional<unsigned> column = columnIfFirstOnLine(item.end(), token);
    item = {token, column.value_or(item.indent), column || items.empty(),
            grammar.openers.contains(token.kind),
            grammar.closers.contains(token.kind)};
    if (item.opens || item.closes)
      surplus[pairOf(*token.begin)] += item.opens - item.closes;
    if (*token.begin == '"' || *token.begin == '\'')
      stringBytes += token.size;
    // Recovery from another error may hide this one from the parser.
    if (token.kind == language.unclosedString)
      cost += Error;
    items.push_back(item);
  } while (!item.isEnd());
  LayoutBuilder(*this).run();
}

unsigned Layout::indexAt(const char *position) const {
  return llvm::partition_point(items,
                               [&](const Item &item) {
                                 return !item.isEnd() && item.end() <= position;
                               }) -
         items.begin();
}
