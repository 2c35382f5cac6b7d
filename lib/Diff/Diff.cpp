//===- Diff.cpp - Comparing two configs by their meaning ------------------===//
#include "cfgc/Diff/Diff.h"
#include "cfgc/Passes/Pairing.h"
#include "cfgc/Passes/PathStack.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/Emit/Json.h"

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
/// Visits each value of the two sides once.
class Differ {
public:
  void compareMessages(ir::Message before, ir::Message after,
                       const PathStack &path);
  void compareValues(ir::Value before, ir::Value after, const PathStack &path);
  void compareLists(ir::Values before, ir::Values after, const PathStack &path);

  void compareFields(ir::Values before, ir::Values after,
                     const PathStack &path);
  void add(Change::Kind kind, const PathStack &path, ir::Datum before,
           ir::Datum after, SourceLoc oldLoc, SourceLoc newLoc);

  std::vector<Change> changes;
  size_t pathBytes = 0;

private:
  void compareIfPresent(ir::Value before, ir::Value after,
                        const PathStack &path);
  void compareByIndex(ir::Values before, ir::Values after,
                      const PathStack &path);
  void compareByName(ir::Values before, ir::Values after,
                     const NamePairing &pairing, const PathStack &path);
  void compareOrder(const NamePairing &pairing, SourceLoc oldLoc,
                    SourceLoc newLoc, const PathStack &path);

  template <typename View>
  void addChanged(View before, View after, const PathStack &path) {
    add(Change::Changed, path, before, after, before.loc(), after.loc());
  }
};
} // namespace

void Differ::add(Change::Kind kind, const PathStack &path, ir::Datum before,
                 ir::Datum after, SourceLoc oldLoc, SourceLoc newLoc) {
  if (pathBytes > limits::pathBytes)
    return;
  changes.push_back({kind, path.toString(), std::move(before), std::move(after),
                     oldLoc, newLoc});
  pathBytes += changes.back().path.size();
}

/// Compares what may exist on one side only: a field with presence, or an
/// element.
void Differ::compareIfPresent(ir::Value before, ir::Value after,
                              const PathStack &path) {
  if (before && after)
    compareValues(before, after, path);
  else if (before)
    add(Change::Removed, path, before, {}, before.loc(), {});
  else if (after)
    add(Change::Added, path, {}, after, {}, after.loc());
}

void Differ::compareValues(ir::Value before, ir::Value after,
                           const PathStack &path) {
  if (isStructured(*before.field()) && isStructured(*after.field()))
    compareMessages(before.asMessage(), after.asMessage(), path);
  else if (!valuesHaveSameJson(before, after))
    addChanged(before, after, path);
}

void Differ::compareByIndex(ir::Values before, ir::Values after,
                            const PathStack &path) {
  size_t oldSize = before.size(), newSize = after.size();
  for (size_t index = newSize; index < oldSize; ++index)
    compareIfPresent(before[index], {}, path.then(PathStack::Index{index}));
  for (size_t index = 0; index != newSize; ++index)
    compareIfPresent(before[index], after[index],
                     path.then(PathStack::Index{index}));
}

void Differ::compareOrder(const NamePairing &pairing, SourceLoc oldLoc,
                          SourceLoc newLoc, const PathStack &path) {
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
  add(Change::Reordered, path, namesOf(pairing.left), namesOf(pairing.right),
      oldLoc, newLoc);
}

void Differ::compareByName(ir::Values before, ir::Values after,
                           const NamePairing &pairing, const PathStack &path) {
  compareOrder(pairing, before.loc(), after.loc(), path);

  auto pathTo = [&](const NamePairing::Element &element, size_t index) {
    return element.isNameRepeated ? path.then(PathStack::Index{index})
                                  : path.then(PathStack::Name{element.name});
  };
  for (auto [index, element] : llvm::enumerate(pairing.left))
    if (!element.isPaired())
      compareIfPresent(before[index], {}, pathTo(element, index));
  auto partners = llvm::map_to_vector(
      pairing.right, std::mem_fn(&NamePairing::Element::partner));
  before.forEachAt(partners, [&](size_t index, ir::Value was) {
    // Most elements are unchanged. Without this test, `diff` takes 40% longer.
    ir::Value is = after[index];
    if (!was || !ir::areIdentical(was.asMessage(), is.asMessage()))
      compareIfPresent(was, is, pathTo(pairing.right[index], index));
  });
}

void Differ::compareLists(ir::Values before, ir::Values after,
                          const PathStack &path) {
  const schema::Field &field = *before.field();
  if (before.empty() && after.empty())
    return;
  if (field.isMap())
    return pairEntries(before, after, [&](ir::Value was, ir::Value is) {
      compareIfPresent(was ? was.mapped() : was, is ? is.mapped() : is,
                       path.then(PathStack::Key{(is ? is : was).key()}));
    });
  if (!isStructured(field) || !isStructured(*after.field())) {
    if (!llvm::equal(before, after, valuesHaveSameJson))
      addChanged(before, after, path);
    return;
  }
  if (nameFieldOf(before) && nameFieldOf(after))
    if (NamePairing pairing(before, after); !pairing.nameless)
      return compareByName(before, after, pairing, path);
  compareByIndex(before, after, path);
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
                           const PathStack &path) {
  // A list that one schema lacks is compared with an empty one.
  if (!before.isPresent() && !after.empty() && after.field()->isRepeated)
    before = {*after.field(), {}};
  if (!after.isPresent() && !before.empty() && before.field()->isRepeated)
    after = {*before.field(), {}};

  size_t found = changes.size();
  const schema::Field *field = before.field();
  if (field && after.field() && haveSameShape(*field, *after.field())) {
    if (field->isRepeated)
      compareLists(before, after, path);
    else if (field->hasPresence)
      compareIfPresent(before.front(), after.front(), path);
    else
      compareValues(before.front(), after.front(), path);
    if (before.isPresent() == after.isPresent())
      return;
  } else if (holdsSomeMessages(before) && holdsSomeMessages(after)) {
    // Without a schema, a message becomes a list by gaining a sibling.
    compareLists(before, after, path);
  }
  if (changes.size() != found)
    return;

  ir::Datum was = datumOf(before), is = datumOf(after);
  if (before.isPresent() != after.isPresent())
    add(after.isPresent() ? Change::Added : Change::Removed, path, was, is,
        before.loc(), after.loc());
  else if (before.isPresent() && emit::toJson(was) != emit::toJson(is))
    add(Change::Changed, path, was, is, before.loc(), after.loc());
}

void Differ::compareMessages(ir::Message before, ir::Message after,
                             const PathStack &path) {
  pairFields(before, after, [&](ir::Values was, ir::Values is) {
    compareFields(was, is, path.then((is.field() ? is : was).field()));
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
  auto hasFields = [](ir::Message message) {
    return message && message.type().wellKnown == schema::WellKnown::None;
  };
  auto locOf = [](const ir::Datum &datum) {
    const auto *value = datum.getIf<ir::Value>();
    return value ? value->loc() : datum.asMessage().loc();
  };
  if (oldList && newList && haveSameShape(*oldList->field(), *newList->field()))
    differ.compareLists(*oldList, *newList, start);
  else if (hasFields(before) && hasFields(after))
    differ.compareMessages(before, after, start);
  else if (emit::toJson(oldDatum) != emit::toJson(newDatum))
    differ.add(Change::Changed, start, oldDatum, newDatum, locOf(oldDatum),
               locOf(newDatum));
  if (differ.pathBytes > limits::pathBytes)
    return std::nullopt;
  return std::move(differ.changes);
}
