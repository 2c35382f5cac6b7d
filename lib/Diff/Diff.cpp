//===- Diff.cpp - Comparing two configs by their meaning ------------------===//
#include "cfgc/Diff/Diff.h"
#include "cfgc/Passes/Pairing.h"
#include "cfgc/Passes/PathStack.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/Emit/Json.h"

#include <cmath>

using namespace cfgc;
using namespace cfgc::diff;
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
  const schema::Field &field = *left.field(), &other = *right.field();
  if (field.kind != other.kind || field.message != other.message ||
      field.enumeration != other.enumeration)
    return emit::toJson(left) == emit::toJson(right);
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
                       const PathStack &trail);
  void compareValues(ir::Value before, ir::Value after, const PathStack &trail);
  void compareLists(ir::Values before, ir::Values after,
                    const PathStack &trail);

  void compareFields(ir::Values before, ir::Values after,
                     const PathStack &trail);
  void add(Change::Kind kind, const PathStack &trail, ir::Datum before,
           ir::Datum after, SourceLoc oldLoc, SourceLoc newLoc);

  std::vector<Change> changes;
  size_t pathBytes = 0;

private:
  void compareIfPresent(ir::Value before, ir::Value after,
                        const PathStack &trail);
  void compareByIndex(ir::Values before, ir::Values after,
                      const PathStack &trail);
  void compareByName(ir::Values before, ir::Values after,
                     const NamePairing &pairing, const PathStack &trail);
  void compareOrder(const NamePairing &pairing, SourceLoc oldLoc,
                    SourceLoc newLoc, const PathStack &trail);

  template <typename View>
  void addChanged(View before, View after, const PathStack &trail) {
    add(Change::Changed, trail, before, after, before.loc(), after.loc());
  }
};
} // namespace

void Differ::add(Change::Kind kind, const PathStack &trail, ir::Datum before,
                 ir::Datum after, SourceLoc oldLoc, SourceLoc newLoc) {
  if (pathBytes > limits::pathBytes)
    return;
  changes.push_back({kind, trail.spell(), std::move(before), std::move(after),
                     oldLoc, newLoc});
  pathBytes += changes.back().path.size();
}

/// For what may exist on one side only: a field with presence, or an element.
void Differ::compareIfPresent(ir::Value before, ir::Value after,
                              const PathStack &trail) {
  if (before && after)
    compareValues(before, after, trail);
  else if (before)
    add(Change::Removed, trail, before, {}, before.loc(), {});
  else if (after)
    add(Change::Added, trail, {}, after, {}, after.loc());
}

void Differ::compareValues(ir::Value before, ir::Value after,
                           const PathStack &trail) {
  if (holdsPlainMessages(*before.field()) && holdsPlainMessages(*after.field()))
    compareMessages(before.asMessage(), after.asMessage(), trail);
  else if (!valuesPrintAlike(before, after))
    addChanged(before, after, trail);
}

void Differ::compareByIndex(ir::Values before, ir::Values after,
                            const PathStack &trail) {
  size_t oldSize = before.size(), newSize = after.size();
  for (size_t index = newSize; index < oldSize; ++index)
    compareIfPresent(before[index], {}, trail.then(PathStack::Index{index}));
  for (size_t index = 0; index != newSize; ++index)
    compareIfPresent(before[index], after[index],
                     trail.then(PathStack::Index{index}));
}

void Differ::compareOrder(const NamePairing &pairing, SourceLoc oldLoc,
                          SourceLoc newLoc, const PathStack &trail) {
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
  add(Change::Reordered, trail, namesOf(pairing.left), namesOf(pairing.right),
      oldLoc, newLoc);
}

void Differ::compareByName(ir::Values before, ir::Values after,
                           const NamePairing &pairing, const PathStack &trail) {
  compareOrder(pairing, before.loc(), after.loc(), trail);

  auto pathTo = [&](const NamePairing::Element &element, size_t index) {
    return element.isNameRepeated ? trail.then(PathStack::Index{index})
                                  : trail.then(PathStack::Name{element.name});
  };
  for (auto [index, element] : llvm::enumerate(pairing.left))
    if (!element.isPaired())
      compareIfPresent(before[index], {}, pathTo(element, index));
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
    if (!was || was.field() != is.field() ||
        !areIdentical(*is.field()->message, was.slot().children(),
                      is.slot().children()))
      compareIfPresent(was, is, pathTo(element, index));
  }
}

void Differ::compareLists(ir::Values before, ir::Values after,
                          const PathStack &trail) {
  const schema::Field &field = *before.field();
  if (before.empty() && after.empty())
    return;
  if (field.isMap())
    return pairEntries(before, after, [&](ir::Value was, ir::Value is) {
      compareIfPresent(was ? was.mapped() : was, is ? is.mapped() : is,
                       trail.then(PathStack::Key{(is ? is : was).key()}));
    });
  if (!holdsPlainMessages(field) || !holdsPlainMessages(*after.field())) {
    if (!allPairs(before, after, valuesPrintAlike))
      addChanged(before, after, trail);
    return;
  }
  if (nameFieldOf(before) && nameFieldOf(after))
    if (NamePairing pairing(before, after); !pairing.nameless)
      return compareByName(before, after, pairing, trail);
  compareByIndex(before, after, trail);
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
  return !values.empty() && holdsPlainMessages(*values.field()) &&
         !values.field()->isMap();
}

void Differ::compareFields(ir::Values before, ir::Values after,
                           const PathStack &trail) {
  // A list that one schema lacks is compared with an empty one.
  if (!before.isPresent() && !after.empty() && after.field()->isRepeated)
    before = {*after.field(), {}};
  if (!after.isPresent() && !before.empty() && before.field()->isRepeated)
    after = {*before.field(), {}};

  size_t found = changes.size();
  const schema::Field *field = before.field();
  if (field && after.field() && haveSameShape(*field, *after.field())) {
    if (field->isRepeated)
      compareLists(before, after, trail);
    else if (field->hasPresence)
      compareIfPresent(before.front(), after.front(), trail);
    else
      compareValues(before.front(), after.front(), trail);
    if (before.isPresent() == after.isPresent())
      return;
  } else if (holdsSomeMessages(before) && holdsSomeMessages(after)) {
    // Without a schema, a message becomes a list by gaining a sibling.
    compareLists(before, after, trail);
  }
  if (changes.size() != found)
    return;

  ir::Datum was = datumOf(before), is = datumOf(after);
  if (before.isPresent() != after.isPresent())
    add(after.isPresent() ? Change::Added : Change::Removed, trail, was, is,
        before.loc(), after.loc());
  else if (before.isPresent() && emit::toJson(was) != emit::toJson(is))
    add(Change::Changed, trail, was, is, before.loc(), after.loc());
}

void Differ::compareMessages(ir::Message before, ir::Message after,
                             const PathStack &trail) {
  pairFields(before, after, [&](ir::Values was, ir::Values is) {
    compareFields(was, is, trail.then((is.field() ? is : was).field()));
  });
}

std::optional<std::vector<Change>> diff::compare(const ir::Datum &oldDatum,
                                                 const ir::Datum &newDatum,
                                                 StringRef selected) {
  PathStack start{nullptr, PathStack::Start{selected == "." ? "" : selected}};
  Differ differ;
  const auto *oldList = oldDatum.getIf<ir::Values>(),
             *newList = newDatum.getIf<ir::Values>();
  ir::Message before = oldDatum.asMessage(), after = newDatum.asMessage();
  auto isPlain = [](ir::Message message) {
    return message && message.type().wellKnown == schema::WellKnown::None;
  };
  auto locOf = [](const ir::Datum &datum) {
    const auto *value = datum.getIf<ir::Value>();
    return value ? value->loc() : datum.asMessage().loc();
  };
  if (oldList && newList && haveSameShape(*oldList->field(), *newList->field()))
    differ.compareLists(*oldList, *newList, start);
  else if (isPlain(before) && isPlain(after))
    differ.compareMessages(before, after, start);
  else if (emit::toJson(oldDatum) != emit::toJson(newDatum))
    differ.add(Change::Changed, start, oldDatum, newDatum, locOf(oldDatum),
               locOf(newDatum));
  if (differ.pathBytes > limits::pathBytes)
    return std::nullopt;
  return std::move(differ.changes);
}
