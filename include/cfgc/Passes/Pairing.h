//===- Pairing.h - What belongs together in two trees ---------------------===//
#pragma once

#include "cfgc/Basic/Unicode.h"
#include "cfgc/IR/Message.h"

// `--overlay` and `diff` share these.
namespace cfgc::passes {
/// Whether passes go inside the values of \p field: messages that are not of a
/// well-known type.
inline bool isStructured(const schema::Field &field) {
  return field.isMessage() && !field.isOpaque();
}

/// The message in \p any, if that is an `Any` and passes go inside its type.
inline ir::Message structuredContentOf(ir::Message any) {
  ir::Message content = any.unpacked();
  return content && content.type().wellKnown == schema::WellKnown::None
             ? content
             : ir::Message();
}

/// Steps through two sorted ranges together. Calls back with the two elements
/// that \p compare finds equal, or with one and what \p absentLike makes of it.
template <typename Range, typename Compare, typename MakeAbsent,
          typename Callback>
void zipSorted(const Range &left, const Range &right, Compare compare,
               MakeAbsent absentLike, Callback onPair) {
  auto leftAt = left.begin(), leftEnd = left.end();
  auto rightAt = right.begin(), rightEnd = right.end();
  while (leftAt != leftEnd || rightAt != rightEnd) {
    int order = leftAt == leftEnd     ? 1
                : rightAt == rightEnd ? -1
                                      : compare(*leftAt, *rightAt);
    onPair(order <= 0 ? *leftAt : absentLike(*rightAt),
           order >= 0 ? *rightAt : absentLike(*leftAt));
    if (order <= 0)
      ++leftAt;
    if (order >= 0)
      ++rightAt;
  }
}

/// Calls back with both sides of each field name that either message has, in
/// canonical order. The two may be of different types. A side that lacks the
/// field has no values of it, and no field either if its type has none.
template <typename Callback>
void pairFields(ir::Message left, ir::Message right, Callback onPair) {
  bool haveOneType = &left.type() == &right.type() && !left.type().isFromJson;
  zipSorted(
      left.fields(), right.fields(),
      [&](ir::Values first, ir::Values second) {
        const schema::Field &one = *first.field(), &other = *second.field();
        if (haveOneType)
          return int(one.index) - int(other.index);
        return one.name == other.name                      ? 0
               : isCanonicallyBefore(one.name, other.name) ? -1
                                                           : 1;
      },
      [&](ir::Values other) {
        if (haveOneType)
          return ir::Values(*other.field(), {});
        bool isOfLeft = other.field()->owner == &left.type();
        const schema::Field *own =
            (isOfLeft ? right : left).type().find(other.field()->name);
        return own ? ir::Values(*own, {}) : ir::Values();
      },
      onPair);
}

/// Calls back with both entries for each key that either map has, in canonical
/// order. One of the two may be absent.
void pairEntries(ir::Values left, ir::Values right,
                 function_ref<void(ir::Value, ir::Value)> onPair);

/// The singular string field `name` of the messages in \p list, or null.
const schema::Field *nameFieldOf(ir::Values list);

/// The elements of two named lists. The k-th with a name goes with the k-th of
/// that name on the other side.
struct NamePairing {
  static constexpr uint32_t unpaired = UINT32_MAX;

  struct Element {
    StringRef name;
    uint32_t partner = unpaired; ///< Its index in the other list.
    bool isNameRepeated = false; ///< On either side.

    bool isPaired() const { return partner != unpaired; }
  };

  /// Both lists have a nameFieldOf.
  NamePairing(ir::Values leftList, ir::Values rightList);

  SmallVector<Element, 4> left, right;
  /// The first element whose name is empty. If there is one, none is paired.
  ir::Value nameless;
  bool isNamelessOnLeft = false;

private:
  void pair(ArrayRef<uint32_t> firsts);
};
} // namespace cfgc::passes
