//===- Diff.cpp - Comparing two configs by their meaning ------------------===//
#include "cfgc/Passes/Diff.h"
#include "Pairing.h"
#include "Trail.h"

#include "cfgc/Emit/Json.h"

#include <cmath>

using namespace cfgc;
using namespace cfgc::passes;

template <typename Range, typename Predicate>
static bool allPairs(Range left, Range right, Predicate holds) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    holds);
}

/// Whether the two were built alike, slot for slot, as nearly all that did not
/// change is. Others may still mean the same.
static bool areIdentical(const schema::MessageType &type,
                         ArrayRef<ir::Slot> left, ArrayRef<ir::Slot> right) {
  return allPairs(
      left, right, [&](const ir::Slot &first, const ir::Slot &second) {
        const schema::Field &field = type.fields[first.field];
        if (first.field != second.field || first.flags != second.flags ||
            first.has(ir::Slot::Unpacked))
          return false;
        if (field.isMessage())
          return areIdentical(*field.message, first.children(),
                              second.children());
        if (field.isText())
          return first.text() == second.text();
        return first.has(ir::Slot::Run)
                   ? allPairs(ir::Values(field, first),
                              ir::Values(field, second),
                              [](ir::Value a, ir::Value b) {
                                return a.bits() == b.bits();
                              })
                   : first.payload == second.payload;
      });
}

/// Whether two well-known messages have the same canonical JSON. It has one
/// form for `{}` and `{ seconds: 0 }`.
static bool printAlike(ir::Message left, ir::Message right) {
  return areIdentical(left.type(), left.slots(), right.slots()) ||
         emit::toJson(left) == emit::toJson(right);
}

/// Whether two scalars or opaque values have the same canonical JSON.
static bool valuesPrintAlike(ir::Value left, ir::Value right) {
  const schema::Field &field = *left.field();
  if (field.isMessage())
    return printAlike(left.asMessage(), right.asMessage());
  if (field.isText())
    return left.asString() == right.asString();
  // JSON has one NaN and one null.
  return left.bits() == right.bits() ||
         (field.enumeration && field.enumeration->isNullValue) ||
         (std::isnan(left.asDouble()) && std::isnan(right.asDouble()));
}

namespace {
/// Visits each value of the two sides once.
class Differ {
public:
  void compareMessages(ir::Message before, ir::Message after,
                       const Trail &trail);
  void compareValues(ir::Value before, ir::Value after, const Trail &trail);
  void compareLists(ir::Values before, ir::Values after, const Trail &trail);

  std::vector<Change> changes;

private:
  void compareIfPresent(ir::Value before, ir::Value after, const Trail &trail);
  void compareByIndex(ir::Values before, ir::Values after, const Trail &trail);
  void compareByName(ir::Values before, ir::Values after,
                     const NamePairing &pairing, const Trail &trail);
  void compareOrder(const NamePairing &pairing, SourceLoc oldLoc,
                    SourceLoc newLoc, const Trail &trail);

  template <typename View>
  void addChanged(View before, View after, const Trail &trail) {
    changes.push_back({Change::Changed, trail.spell(), before, after,
                       before.loc(), after.loc()});
  }
};
} // namespace

/// For what may exist on one side only: a field with presence, or an element.
void Differ::compareIfPresent(ir::Value before, ir::Value after,
                              const Trail &trail) {
  if (before && after)
    compareValues(before, after, trail);
  else if (before)
    changes.push_back(
        {Change::Removed, trail.spell(), before, {}, before.loc(), {}});
  else
    changes.push_back(
        {Change::Added, trail.spell(), {}, after, {}, after.loc()});
}

void Differ::compareValues(ir::Value before, ir::Value after,
                           const Trail &trail) {
  if (holdsPlainMessages(*before.field()))
    compareMessages(before.asMessage(), after.asMessage(), trail);
  else if (!valuesPrintAlike(before, after))
    addChanged(before, after, trail);
}

void Differ::compareByIndex(ir::Values before, ir::Values after,
                            const Trail &trail) {
  size_t oldSize = before.size(), newSize = after.size();
  for (size_t index = newSize; index < oldSize; ++index)
    compareIfPresent(before[index], {}, trail.then(Trail::Index{index}));
  for (size_t index = 0; index != newSize; ++index)
    compareIfPresent(before[index], after[index],
                     trail.then(Trail::Index{index}));
}

void Differ::compareOrder(const NamePairing &pairing, SourceLoc oldLoc,
                          SourceLoc newLoc, const Trail &trail) {
  using Element = NamePairing::Element;
  auto pairedOf = [](ArrayRef<Element> elements) {
    return llvm::make_filter_range(
        elements, [](const Element &element) { return element.isPaired(); });
  };
  if (llvm::is_sorted(pairedOf(pairing.right),
                      [](const Element &first, const Element &second) {
                        return first.partner < second.partner;
                      }))
    return;
  auto namesOf = [&](ArrayRef<Element> elements) {
    ir::Array names;
    names.reserve(elements.size());
    for (const Element &element : pairedOf(elements))
      names.emplace_back(element.name);
    return names;
  };
  changes.push_back({Change::Reordered, trail.spell(), namesOf(pairing.left),
                     namesOf(pairing.right), oldLoc, newLoc});
}

void Differ::compareByName(ir::Values before, ir::Values after,
                           const NamePairing &pairing, const Trail &trail) {
  compareOrder(pairing, before.loc(), after.loc(), trail);

  auto trailTo = [&](const NamePairing::Element &element, size_t index) {
    return element.isNameRepeated ? trail.then(Trail::Index{index})
                                  : trail.then(Trail::Name{element.name});
  };
  for (auto [index, element] : llvm::enumerate(pairing.left))
    if (!element.isPaired())
      compareIfPresent(before[index], {}, trailTo(element, index));
  for (auto [index, element] : llvm::enumerate(pairing.right)) {
    // After a shuffle, each partner lies somewhere else in memory.
    auto partnerIn = [&](size_t steps) -> const ir::Slot & {
      const auto &ahead =
          pairing.right[std::min(index + steps, pairing.right.size() - 1)];
      return ahead.isPaired() ? before.slots()[ahead.partner]
                              : after.slots()[index];
    };
    __builtin_prefetch(&partnerIn(16));
    ir::prefetchMessage(partnerIn(6));
    ir::prefetchLaterMessage(after.slots().drop_front(index));
    ir::Value was = element.isPaired() ? before[element.partner] : ir::Value();
    ir::Value is = after[index];
    if (!was || !areIdentical(*is.field()->message, was.slot().children(),
                              is.slot().children()))
      compareIfPresent(was, is, trailTo(element, index));
  }
}

void Differ::compareLists(ir::Values before, ir::Values after,
                          const Trail &trail) {
  const schema::Field &field = *before.field();
  if (before.empty() && after.empty())
    return;
  if (field.isMap())
    return pairEntries(before, after, [&](ir::Value was, ir::Value is) {
      compareIfPresent(was ? was.mapped() : was, is ? is.mapped() : is,
                       trail.then(Trail::Key{(is ? is : was).key()}));
    });
  if (!holdsPlainMessages(field)) {
    if (!allPairs(before, after, valuesPrintAlike))
      addChanged(before, after, trail);
    return;
  }

  if (const schema::Field *name = nameFieldOf(before))
    if (NamePairing pairing(before, after, *name); !pairing.nameless)
      return compareByName(before, after, pairing, trail);
  compareByIndex(before, after, trail);
}

void Differ::compareMessages(ir::Message before, ir::Message after,
                             const Trail &trail) {
  pairFields(before, after, [&](ir::Values was, ir::Values is) {
    const schema::Field &field = *was.field();
    if (field.isRepeated)
      compareLists(was, is, trail.then(&field));
    else if (field.hasPresence)
      compareIfPresent(was.front(), is.front(), trail.then(&field));
    else
      compareValues(was.front(), is.front(), trail.then(&field));
  });
}

std::vector<Change> passes::diff(const ir::Datum &oldDatum,
                                 const ir::Datum &newDatum,
                                 StringRef selected) {
  Trail start{nullptr, Trail::Start{selected == "." ? "" : selected}};
  Differ differ;
  if (const auto *list = oldDatum.getIf<ir::Values>()) {
    differ.compareLists(*list, *newDatum.getIf<ir::Values>(), start);
  } else if (const auto *value = oldDatum.getIf<ir::Value>()) {
    differ.compareValues(*value, *newDatum.getIf<ir::Value>(), start);
  } else {
    ir::Message before = oldDatum.asMessage(), after = newDatum.asMessage();
    if (before.type().wellKnown == schema::WellKnown::None)
      differ.compareMessages(before, after, start);
    else if (!printAlike(before, after))
      return {{Change::Changed, start.spell(), before, after, before.loc(),
               after.loc()}};
  }
  return std::move(differ.changes);
}
