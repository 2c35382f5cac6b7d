//===- Reconcile.cpp - From the difference of two trees to text edits -----===//
//
// The passes keep the location of each value that they keep, and share the
// messages that they leave alone. So walking the old and the new tree together
// finds what has changed, at a cost that depends only on the messages on the
// way there, and an old value's location leads to its text.
//
//===----------------------------------------------------------------------===//
#include "Reconcile.h"
#include "ItemEditor.h"
#include "cfgc/Passes/Pairing.h"

#include "llvm/ADT/DenseMap.h"

#include <set>

using namespace cfgc;
using namespace cfgc::edit;

namespace {
/// Where one value is written: in a message, or in a list.
struct Place {
  const Item &item() const { return editor->outline.items[index]; }

  ItemEditor *editor;
  size_t index;
};

/// The text of one field of one message.
struct FieldText {
  ItemEditor &message;
  SmallVector<size_t, 1> fields;      ///< Indexes the message's items.
  std::map<size_t, ItemEditor> lists; ///< For those of them that are lists.
  std::vector<Place> places;          ///< In the order of the text.
};

class Reconciler {
public:
  Reconciler(const syntax::Tree &tree, ArrayRef<Edit> standIns,
             const SourceManager &sources)
      : tree(tree), breaks(tree.text()), standIns(standIns), sources(sources),
        printer(sources) {}

  void reconcileMessage(const syntax::TreeNode &node, ir::Message before,
                        ir::Message after, bool isWithinLine);

  std::vector<Edit> edits;

private:
  const Place *findPlace(const FieldText &text, ir::Value value) const;
  void reconcileValue(const Place &place, ir::Value before, ir::Value after);
  void insertAfter(const Place &place, ir::Value value);
  void reconcileRun(const FieldText &text, ArrayRef<ir::Value> before,
                    ArrayRef<ir::Value> after, const Place *previous);
  void reconcileList(const FieldText &text, ir::Values before,
                     ir::Values after);
  void reconcileMap(const FieldText &text, ir::Values before, ir::Values after);
  void reconcileSingular(const FieldText &text, ir::Value before,
                         ir::Value after);
  void reconcileField(FieldText &text, ir::Values before, ir::Values after);

  const syntax::Tree &tree;
  LineBreaks breaks;
  ArrayRef<Edit> standIns;
  const SourceManager &sources;
  ValuePrinter printer;
};
} // namespace

static bool areEqual(ir::Value left, ir::Value right) {
  if (left.field()->isMessage())
    return ir::areIdentical(left.asMessage(), right.asMessage());
  return left.bits() == right.bits() && left.asString() == right.asString();
}

/// Whether a pass has left \p before alone.
static bool isKept(ir::Value before, ir::Value after) {
  return before && before.loc() == after.loc() &&
         (before.field()->isMessage()
              ? before.asMessage().sharesStorageWith(after.asMessage())
              : areEqual(before, after));
}

const Place *Reconciler::findPlace(const FieldText &text,
                                   ir::Value value) const {
  if (!value || !value.loc())
    return nullptr;
  size_t offset = sources.decompose(value.loc()).second;
  auto found = llvm::partition_point(text.places, [&](const Place &place) {
    return place.item().valueEnd <= offset;
  });
  return found != text.places.end() && found->item().begin <= offset ? &*found
                                                                     : nullptr;
}

void Reconciler::reconcileValue(const Place &place, ir::Value before,
                                ir::Value after) {
  if (isKept(before, after))
    return;
  const Item &item = place.item();
  bool isRead = before && !std::ranges::binary_search(standIns, item.valueBegin,
                                                      {}, &Edit::offset);
  if (isRead && !after.field()->isMessage() && areEqual(before, after))
    return;
  auto replace = [&](std::string text) {
    bool needsColon =
        !item.name.empty() && !after.field()->isMessage() &&
        !tree.text().slice(item.begin, item.valueBegin).contains(':');
    if (needsColon)
      edits.push_back({item.begin + item.name.size(), 0, ":"});
    edits.push_back(
        {item.valueBegin, item.valueEnd - item.valueBegin, std::move(text)});
  };
  if (!after.field()->isMessage())
    return replace(printer.printScalar(
        after, tree.text()[item.valueBegin] == '\'' ? '\'' : '"'));

  ir::Message old = before.asMessage(), now = after.asMessage();
  bool isWithinLine = place.editor->isOneLine();
  if (isRead && item.node && now.type().wellKnown != schema::WellKnown::Any)
    return reconcileMessage(*item.node, old, now, isWithinLine);
  if (isRead && item.node && old.isExpandedAny() && now.unpacked() &&
      areEqual(old["type_url"], now["type_url"])) {
    ItemEditor any(tree, breaks, *item.node, isWithinLine);
    return reconcileMessage(*any.outline.items.front().node, old.unpacked(),
                            now.unpacked(), any.isOneLine());
  }
  // A placeholder may be replaced as a whole, but not changed within.
  if (isRead ? !areEqual(before, after) : before.loc() != after.loc())
    replace(printer.print({nullptr, {after}}, place.editor->styleLike(item)));
}

void Reconciler::insertAfter(const Place &place, ir::Value value) {
  place.editor->insertAfter(
      place.index,
      {place.editor->outline.isList ? nullptr : value.field(), {value}});
}

/// Turns some elements that follow \p previous into others.
void Reconciler::reconcileRun(const FieldText &text, ArrayRef<ir::Value> before,
                              ArrayRef<ir::Value> after,
                              const Place *previous) {
  // The ends that agree stay, but a new element needs an old one to follow.
  while (before.size() > (previous || before.size() >= after.size() ? 0 : 1) &&
         !after.empty() && areEqual(before.back(), after.back()))
    if (ir::Value old = before.consume_back(), now = after.consume_back();
        const Place *place = findPlace(text, old))
      reconcileValue(*place, old, now);
  for (auto [index, old] : llvm::enumerate(before))
    if (const Place *place = findPlace(text, old);
        place && index < after.size())
      reconcileValue(*(previous = place), old, after[index]);
    else if (place)
      place->editor->remove(place->index);
  for (size_t index = before.size(); index < after.size() && previous; ++index)
    insertAfter(*previous, after[index]);
}

void Reconciler::reconcileList(const FieldText &text, ir::Values before,
                               ir::Values after) {
  std::vector<ir::Value> old(before.begin(), before.end()), added;
  ArrayRef<ir::Value> rest = old;
  const Place *previous = nullptr;
  for (ir::Value value : after) {
    const ir::Value *same =
        std::ranges::lower_bound(rest, value.loc(), {}, &ir::Value::loc);
    if (same == rest.end() || same->loc() != value.loc()) {
      added.push_back(value);
      continue;
    }
    reconcileRun(text, {rest.begin(), same}, std::exchange(added, {}),
                 previous);
    if ((previous = findPlace(text, *same)))
      reconcileValue(*previous, *same, value);
    rest = {same + 1, rest.end()};
  }
  reconcileRun(text, rest, added,
               previous || !rest.empty() ? previous : &text.places.back());
}

/// The text of the key of the map entry at \p place, without its quotes.
static StringRef keyTextOf(const Place &place, const syntax::Tree &tree) {
  if (const syntax::TreeNode *entry = place.item().node)
    for (const Item &item : Outline(tree, *entry).items)
      if (item.name == "key")
        return tree.text().slice(item.valueBegin, item.valueEnd).trim("\"'");
  return {};
}

void Reconciler::reconcileMap(const FieldText &text, ir::Values before,
                              ir::Values after) {
  SmallVector<NewItem> added;
  std::set<StringRef> removedKeys;
  passes::pairEntries(before, after, [&](ir::Value old, ir::Value now) {
    if (const Place *place = findPlace(text, old); !place && now)
      added.push_back({now.field(), {now}});
    else if (now)
      reconcileValue(*place, old, now);
    else if (place)
      removedKeys.insert(keyTextOf(*place, tree));
  });
  // An earlier entry with the same key would otherwise come to light.
  for (const Place &place : text.places)
    if (!removedKeys.empty() && removedKeys.contains(keyTextOf(place, tree)))
      place.editor->remove(place.index);
  sortAsGiven(added);
  for (const NewItem &item : added)
    insertAfter(text.places.back(), item.values[0]);
}

void Reconciler::reconcileSingular(const FieldText &text, ir::Value before,
                                   ir::Value after) {
  const Place *read = findPlace(text, before);
  const Place &kept = read ? *read : text.places.front();
  reconcileValue(kept, read ? before : ir::Value(*after.field()), after);
  // A field that was given twice by mistake must not keep its other value.
  if (before.loc() != after.loc())
    for (const Place &other : text.places)
      if (&other != &kept)
        other.editor->remove(other.index);
}

/// For a field that the text has.
void Reconciler::reconcileField(FieldText &text, ir::Values before,
                                ir::Values after) {
  const schema::Field &field = *after.field();
  for (size_t index : text.fields) {
    const Item &item = text.message.outline.items[index];
    if (!field.isRepeated || !item.node || !isList(tree, *item.node)) {
      text.places.push_back({&text.message, index});
      continue;
    }
    ItemEditor &list = text.lists
                           .try_emplace(index, tree, breaks, *item.node,
                                        text.message.isOneLine())
                           .first->second;
    for (size_t element = 0; element != list.outline.items.size(); ++element)
      text.places.push_back({&list, element});
  }

  if (after.empty()) {
    // A `[]` that was given stays where there are brackets.
    for (size_t index : text.fields)
      if (const Item &item = text.message.outline.items[index];
          after.isWritten() && index == text.fields[0] &&
          text.lists.contains(index))
        edits.push_back(
            {item.valueBegin, item.valueEnd - item.valueBegin, "[]"});
      else
        text.message.remove(index);
    return;
  }
  if (text.places.empty())
    for (ir::Value value : after)
      text.lists.rbegin()->second.insertAfter(0, {nullptr, {value}});
  else if (field.isMap())
    reconcileMap(text, before, after);
  else if (field.isRepeated)
    reconcileList(text, before, after);
  else
    reconcileSingular(text, before.front(), after.front());

  for (auto &[index, list] : text.lists)
    if (list.isAllRemoved() && !list.outline.items.empty())
      text.message.remove(index);
    else
      list.finish(printer, edits);
}

void Reconciler::reconcileMessage(const syntax::TreeNode &node,
                                  ir::Message before, ir::Message after,
                                  bool isWithinLine) {
  ItemEditor message(tree, breaks, node, isWithinLine);
  llvm::DenseMap<const schema::Field *, SmallVector<size_t, 1>> written;
  for (auto [index, item] : llvm::enumerate(message.outline.items))
    written[findField(after.type(), item.name)].push_back(index);

  SmallVector<NewItem> added;
  passes::pairFields(before, after, [&](ir::Values old, ir::Values now) {
    if (old.isWritten() == now.isWritten() &&
        std::equal(old.begin(), old.end(), now.begin(), now.end(), isKept))
      return;
    if (FieldText text{message, written.lookup(now.field())};
        !text.fields.empty())
      reconcileField(text, old, now);
    else if (!now.empty())
      llvm::append_range(added, printer.itemsOf(now));
  });
  sortAsGiven(added);
  for (NewItem &item : added)
    message.insertAfter(SIZE_MAX, std::move(item));
  message.finish(printer, edits);
}

std::vector<Edit> edit::reconcile(const syntax::Tree &tree, ir::Message before,
                                  ir::Message after, ArrayRef<Edit> standIns,
                                  const SourceManager &sources) {
  Reconciler reconciler(tree, standIns, sources);
  reconciler.reconcileMessage(tree.root(), before, after,
                              /*isWithinLine=*/false);
  return std::move(reconciler.edits);
}
