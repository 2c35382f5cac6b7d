//===- Root.h - Any datum as the values of one field ----------------------===//
#pragma once

#include "cfgc/IR/Datum.h"

#include "llvm/ADT/DenseMap.h"

namespace cfgc::emit::cpp {
/// Gives a datum the shape of the IR, so that a whole message, a selection and
/// a flattened object are all printed alike. A synthetic field keeps the
/// `owner` of the one that it copies, which leads to the schema.
class Root {
public:
  /// See CppOptions for \p isMap.
  Root(const ir::Datum &datum, bool isMap);
  Root(const Root &) = delete;

  const schema::Field &field() const { return rootField; }
  ir::Values values() const { return {rootField, slots}; }

  /// Whether \p type stands for flattened objects: its fields are their keys.
  bool isFlat(const schema::MessageType &type) const { return &type == &flat; }

private:
  using Slots = std::vector<ir::Slot>;

  void makeMap(const ir::Object &configs);
  void addMessage(const Slots &children);
  void addObject(const ir::Object &object);
  const schema::Field &flatFieldFor(const ir::Member &member);
  void addLeaf(const ir::Datum &leaf, const schema::Field &field, Slots &out);
  ir::Slot makeSlot(const schema::Field &field, ir::Slot::Span span);

  schema::Field rootField;
  Slots slots;
  schema::MessageType flat;
  schema::MessageType entry; ///< Of a map of configs.
  /// Indexes `flat.fields`. In a list, objects may give one key several types.
  llvm::DenseMap<StringRef, SmallVector<uint32_t, 1>> fieldsByKey;
  Arena arena;
};
} // namespace cfgc::emit::cpp
