//===- Diff.cpp - Comparing two configs by their meaning ------------------===//
#include "cfgc/Diff/Diff.h"
#include "ListPairing.h"
#include "cfgc/Passes/Pairing.h"
#include "cfgc/Passes/PathStack.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/Emit/Json.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>

using namespace cfgc;
using namespace cfgc::diff;
using namespace cfgc::passes;

/// Whether two well-known messages have the same canonical JSON. It has one
/// form for `{}` and `{ seconds: 0 }`.
static bool haveSameJson(ir::Message left, ir::Message right) {
  return ir::areIdentical(left, right) ||
         emit::toJson(left) == emit::toJson(right);
}

/// Whether two scalars or opaque values have the same canonical JSON.
static bool valuesHaveSameJson(ir::Value left, ir::Value right) {
  const schema::Field &field = *left.field(), &other = *right.field();
  if (field.kind != other.kind || field.message != other.message ||
      field.enumeration != other.enumeration)
    return emit::toJson(left) == emit::toJson(right);
  if (field.isMessage())
    return haveSameJson(left.asMessage(), right.asMessage());
  if (field.isText())
    return left.asString() == right.asString();
  // JSON has one NaN and one null.
  return left.bits() == right.bits() ||
         (field.enumeration && field.enumeration->isNullValue) ||
         (std::isnan(left.asDouble()) && std::isnan(right.asDouble()));
}

namespace {
/// Where a walk of both sides has got to.
struct Place {
  Place then(const schema::Field &field) const {
    return {oldPath.then(&field), newPath.then(&field), ignored.enter(field)};
  }
  /// What is ignored of an element on either side is ignored on both.
  Place then(PathStack::Step oldStep, PathStack::Step newStep,
             const PathCursor &oldIgnored, const PathCursor &newIgnored) const {
    Place inner{oldPath.then(oldStep), newPath.then(newStep)};
    if (!ignored.empty()) {
      inner.ignored = oldIgnored;
      inner.ignored.merge(newIgnored);
    }
    return inner;
  }

  PathStack oldPath, newPath; ///< They differ only in indices.
  PathCursor ignored;
};

/// Visits each value of the two sides once.
class Differ {
public:
  void compareMessages(ir::Message before, ir::Message after,
                       const Place &place);
  /// Returns false, and does nothing, if the two count as single values.
  bool compareInside(ir::Message before, ir::Message after, const Place &place);
  void compareLists(ir::Values before, ir::Values after, const Place &place);
  void addIfDifferent(const ir::Datum &before, const ir::Datum &after,
                      SourceLoc oldLoc, SourceLoc newLoc, const Place &place);

  std::vector<Change> changes;
  size_t pathBytes = 0;

private:
  void compareFields(ir::Values before, ir::Values after, const Place &place);
  void compareValues(ir::Value before, ir::Value after, const Place &place);
  void compareIfPresent(ir::Value before, ir::Value after, const Place &place);
  void compareMaps(const ListSide &before, const ListSide &after,
                   const Place &place);
  void compareAligned(const ListSide &before, const ListSide &after,
                      const Place &place);
  void compareByName(const ListSide &before, const ListSide &after,
                     const NamePairing &pairing, const Place &place);
  void compareOrder(const ListSide &before, const ListSide &after,
                    const NamePairing &pairing, const Place &place);
  void add(Change::Kind kind, const Place &place, ir::Datum before,
           ir::Datum after, SourceLoc oldLoc, SourceLoc newLoc);
};
} // namespace

void Differ::add(Change::Kind kind, const Place &place, ir::Datum before,
                 ir::Datum after, SourceLoc oldLoc, SourceLoc newLoc) {
  if (pathBytes > limits::pathBytes || place.ignored.hasArrived())
    return;
  const PathStack &path =
      kind == Change::Removed ? place.oldPath : place.newPath;
  changes.push_back({kind, path.toString(),
                     place.ignored.omitFrom(std::move(before)),
                     place.ignored.omitFrom(std::move(after)), oldLoc, newLoc});
  pathBytes += changes.back().path.size();
}

/// The general and slow comparison. Either datum may be no value.
void Differ::addIfDifferent(const ir::Datum &before, const ir::Datum &after,
                            SourceLoc oldLoc, SourceLoc newLoc,
                            const Place &place) {
  bool isAdded = before.getIf<std::monostate>();
  bool isRemoved = after.getIf<std::monostate>();
  if (isAdded != isRemoved)
    add(isAdded ? Change::Added : Change::Removed, place, before, after, oldLoc,
        newLoc);
  else if (!isAdded && emit::toJson(place.ignored.omitFrom(before)) !=
                           emit::toJson(place.ignored.omitFrom(after)))
    add(Change::Changed, place, before, after, oldLoc, newLoc);
}

/// Compares what may exist on one side only: a field with presence, or an
/// element.
void Differ::compareIfPresent(ir::Value before, ir::Value after,
                              const Place &place) {
  if (before && after)
    compareValues(before, after, place);
  else if (before)
    add(Change::Removed, place, before, {}, before.loc(), {});
  else if (after)
    add(Change::Added, place, {}, after, {}, after.loc());
}

bool Differ::compareInside(ir::Message before, ir::Message after,
                           const Place &place) {
  if (before.type().wellKnown == schema::WellKnown::None &&
      after.type().wellKnown == schema::WellKnown::None) {
    compareMessages(before, after, place);
    return true;
  }
  ir::Message was = structuredContentOf(before),
              is = structuredContentOf(after);
  if (!was || !is ||
      before["type_url"].asString() != after["type_url"].asString())
    return false;
  compareMessages(was, is,
                  {place.oldPath.then(&was.type()),
                   place.newPath.then(&is.type()),
                   place.ignored.enter(is.type())});
  return true;
}

void Differ::compareValues(ir::Value before, ir::Value after,
                           const Place &place) {
  if (before.field()->isMessage() && after.field()->isMessage() &&
      compareInside(before.asMessage(), after.asMessage(), place))
    return;
  if (!valuesHaveSameJson(before, after))
    add(Change::Changed, place, before, after, before.loc(), after.loc());
}

/// Most elements are unchanged. Without this test, `diff` takes 40% longer.
static bool areIdenticalElements(ir::Value before, ir::Value after) {
  return before && after &&
         ir::areIdentical(before.asMessage(), after.asMessage());
}

void Differ::compareMaps(const ListSide &before, const ListSide &after,
                         const Place &place) {
  size_t oldCount = 0, newCount = 0;
  pairEntries(before.values, after.values, [&](ir::Value was, ir::Value is) {
    size_t oldIndex = was ? oldCount++ : ElementPair::none;
    size_t newIndex = is ? newCount++ : ElementPair::none;
    if (areIdenticalElements(was, is))
      return;
    PathStack::Key key{(is ? is : was).key()};
    compareIfPresent(was ? was.mapped() : was, is ? is.mapped() : is,
                     place.then(key, key, before.ignored[oldIndex],
                                after.ignored[newIndex]));
  });
}

void Differ::compareAligned(const ListSide &before, const ListSide &after,
                            const Place &place) {
  // A long chain of such lists would be searched again at each level.
  if (before.values.size() == 1 && after.values.size() == 1 &&
      place.ignored.empty())
    return compareValues(
        before.values.front(), after.values.front(),
        place.then(PathStack::Index{0}, PathStack::Index{0}, {}, {}));
  std::vector<ElementPair> pairs = pairElements(before, after);
  for (bool takesRemoved : {true, false})
    for (auto [oldIndex, newIndex] : pairs) {
      if ((newIndex == ElementPair::none) != takesRemoved)
        continue;
      ir::Value was = before.values[oldIndex], is = after.values[newIndex];
      if (!areIdenticalElements(was, is))
        compareIfPresent(
            was, is,
            place.then(PathStack::Index{oldIndex}, PathStack::Index{newIndex},
                       before.ignored[oldIndex], after.ignored[newIndex]));
    }
}

void Differ::compareOrder(const ListSide &before, const ListSide &after,
                          const NamePairing &pairing, const Place &place) {
  using Element = NamePairing::Element;
  auto counts = [&](const Element &right) {
    return right.isPaired() && !before.ignored[right.partner].hasArrived() &&
           !after.ignored[&right - pairing.right.data()].hasArrived();
  };
  auto counted = llvm::make_filter_range(pairing.right, std::cref(counts));
  if (llvm::is_sorted(counted, [](const Element &first, const Element &second) {
        return first.partner < second.partner;
      }))
    return;
  ir::Array oldNames, newNames;
  oldNames.reserve(pairing.left.size());
  newNames.reserve(pairing.right.size());
  for (const Element &left : pairing.left)
    if (left.isPaired() &&
        (place.ignored.empty() || counts(pairing.right[left.partner])))
      oldNames.emplace_back(left.name);
  for (const Element &right : counted)
    newNames.emplace_back(right.name);
  add(Change::Reordered, place, std::move(oldNames), std::move(newNames),
      before.values.loc(), after.values.loc());
}

void Differ::compareByName(const ListSide &before, const ListSide &after,
                           const NamePairing &pairing, const Place &place) {
  compareOrder(before, after, pairing, place);

  auto placeOf = [&](const NamePairing::Element &element, size_t oldIndex,
                     size_t newIndex) {
    auto stepTo = [&](size_t index) {
      return element.isNameRepeated
                 ? PathStack::Step(PathStack::Index{index})
                 : PathStack::Step(PathStack::Name{element.name});
    };
    return place.then(stepTo(oldIndex), stepTo(newIndex),
                      before.ignored[oldIndex], after.ignored[newIndex]);
  };
  for (auto [index, element] : llvm::enumerate(pairing.left))
    if (!element.isPaired())
      compareIfPresent(before.values[index], {},
                       placeOf(element, index, element.partner));
  auto partners = llvm::map_to_vector(
      pairing.right, std::mem_fn(&NamePairing::Element::partner));
  before.values.forEachAt(partners, [&](size_t index, ir::Value was) {
    if (ir::Value is = after.values[index]; !areIdenticalElements(was, is))
      compareIfPresent(was, is,
                       placeOf(pairing.right[index], partners[index], index));
  });
}

/// Whether each element of a list of \p field is a change of its own.
static bool hasComparedElements(const schema::Field &field) {
  return isStructured(field) ||
         (field.message && field.message->wellKnown == schema::WellKnown::Any);
}

/// Whether the elements of \p list may be told apart by their names.
static bool hasUsableNames(const ListSide &list, const Place &place) {
  const schema::Field *name = nameFieldOf(list.values);
  if (!name || place.ignored.empty())
    return name;
  return llvm::none_of(llvm::seq(list.values.size()), [&](size_t index) {
    const PathCursor &ignored = list.ignored[index];
    return !ignored.hasArrived() && ignored.enter(*name).hasArrived();
  });
}

void Differ::compareLists(ir::Values before, ir::Values after,
                          const Place &place) {
  if ((before.empty() && after.empty()) || place.ignored.hasArrived())
    return;
  if (!hasComparedElements(*before.field()) ||
      !hasComparedElements(*after.field())) {
    if (!place.ignored.empty())
      addIfDifferent(before, after, before.loc(), after.loc(), place);
    else if (!llvm::equal(before, after, valuesHaveSameJson))
      add(Change::Changed, place, before, after, before.loc(), after.loc());
    return;
  }
  ListSide was{before, place.ignored.enter(before)};
  ListSide is{after, place.ignored.enter(after)};
  if (before.field()->isMap())
    return compareMaps(was, is, place);
  if (hasUsableNames(was, place) && hasUsableNames(is, place))
    if (NamePairing pairing(before, after); !pairing.nameless)
      return compareByName(was, is, pairing, place);
  compareAligned(was, is, place);
}

/// What canonical JSON has for a field, or no value.
static ir::Datum datumOf(ir::Values values) {
  if (!values.isPresent())
    return {};
  return values.field()->isRepeated ? ir::Datum(values) : values.front();
}

/// Whether two fields, which may be of two schemas, are both lists, both maps
/// with one type of key, or both single values with the same presence.
static bool haveSameShape(const schema::Field &left,
                          const schema::Field &right) {
  if (left.isMap() && right.isMap())
    return left.message->keyField().kind == right.message->keyField().kind;
  return left.isRepeated == right.isRepeated && left.isMap() == right.isMap() &&
         (left.isRepeated || left.hasPresence == right.hasPresence);
}

static bool holdsSomeMessages(ir::Values values) {
  return !values.empty() && isStructured(*values.field()) &&
         !values.field()->isMap();
}

void Differ::compareFields(ir::Values before, ir::Values after,
                           const Place &place) {
  // A list that one schema lacks is compared with an empty one.
  if (!before.isPresent() && !after.empty() && after.field()->isRepeated)
    before = {*after.field(), {}};
  if (!after.isPresent() && !before.empty() && before.field()->isRepeated)
    after = {*before.field(), {}};

  size_t found = changes.size();
  const schema::Field *field = before.field();
  if (field && after.field() && haveSameShape(*field, *after.field())) {
    if (field->isRepeated)
      compareLists(before, after, place);
    else if (field->hasPresence)
      compareIfPresent(before.front(), after.front(), place);
    else
      compareValues(before.front(), after.front(), place);
    // What is left to find is a zero or `[]` that only one side prints.
    if (before.isPresent() == after.isPresent() ||
        (field->isRepeated && before.empty() != after.empty()))
      return;
  } else if (holdsSomeMessages(before) && holdsSomeMessages(after)) {
    // Without a schema, a message becomes a list by gaining a sibling.
    compareLists(before, after, place);
  }
  if (changes.size() == found)
    addIfDifferent(datumOf(before), datumOf(after), before.loc(), after.loc(),
                   place);
}

void Differ::compareMessages(ir::Message before, ir::Message after,
                             const Place &place) {
  pairFields(before, after, [&](ir::Values was, ir::Values is) {
    compareFields(was, is, place.then(*(is.field() ? is : was).field()));
  });
}

std::optional<std::vector<Change>> diff::compare(const ir::Datum &oldDatum,
                                                 const ir::Datum &newDatum,
                                                 StringRef selected,
                                                 const PathCursor &ignored) {
  PathStack path{nullptr, PathStack::Start{selected == "." ? "" : selected}};
  Place start{path, path, ignored};
  Differ differ;
  const auto *oldList = oldDatum.getIf<ir::Values>(),
             *newList = newDatum.getIf<ir::Values>();
  ir::Message before = oldDatum.asMessage(), after = newDatum.asMessage();
  auto locOf = [](const ir::Datum &datum) {
    const auto *value = datum.getIf<ir::Value>();
    return value ? value->loc() : datum.asMessage().loc();
  };
  if (oldList && newList && haveSameShape(*oldList->field(), *newList->field()))
    differ.compareLists(*oldList, *newList, start);
  else if (!before || !after || !differ.compareInside(before, after, start))
    differ.addIfDifferent(oldDatum, newDatum, locOf(oldDatum), locOf(newDatum),
                          start);
  if (differ.pathBytes > limits::pathBytes)
    return std::nullopt;
  return std::move(differ.changes);
}
