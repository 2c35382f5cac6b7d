//===- Patch.h - A copy of a message with some fields replaced ------------===//
#pragma once

#include "cfgc/Dialect/Support/Fields.h"
#include "cfgc/IR/Builder.h"

namespace cfgc::dialect::triton {
/// Builds a copy of a message with some fields replaced. A field that a fork's
/// schema lacks, or gives another type, is left as it is. Patches nest: the
/// innermost one is written to until it is closed.
class Patch {
public:
  /// \p base may be absent. What is added counts as written at \p loc.
  Patch(ir::Builder &builder, ir::Message base, SourceLoc loc)
      : builder(builder), base(base), loc(loc) {
    builder.open(base.type(), loc);
  }

  ir::Message original() const { return base; }
  ir::Value operator[](StringRef name) const { return base[name]; }

  /// Sets a string that is empty.
  void fillText(StringRef name, StringRef text) {
    ir::Value old = base[name];
    if (!text.empty() && isEmpty(old) && replace(old))
      builder.addString(*old.field(), loc, builder.storage().save(text));
  }

  /// Sets an integer or a bool, or makes it the only element of a list.
  void setNumber(StringRef name, schema::Bits bits) {
    ir::Value old = base[name];
    bool isBool = old.field() && old.field()->kind == schema::Kind::Bool;
    if ((isInteger(old.field()) || (isBool && bits <= 1)) && replace(old))
      builder.addNumber(*old.field(), loc, bits);
  }

  /// Sets a list of integers.
  void setNumbers(StringRef name, ArrayRef<int64_t> numbers) {
    ir::Value old = base[name];
    if (isInteger(old.field()) && old.field()->isRepeated && replace(old))
      for (int64_t number : numbers)
        builder.addNumber(*old.field(), loc, number);
  }

  void setEnum(StringRef name, StringRef valueName) {
    ir::Value old = base[name];
    if (isEnum(old.field()))
      if (const auto *value = old.field()->enumeration->find(valueName);
          value && replace(old))
        builder.addNumber(*old.field(), loc, value->number);
  }

  /// Patches each message of a field, or a new one if the field has none.
  void edit(StringRef name, function_ref<void(Patch &)> editor) {
    ir::Values old = base.all(name);
    if (!replaceMessages(old))
      return;
    if (old.empty())
      addPatched(old.front(), editor);
    for (ir::Value value : old)
      addPatched(value, editor);
  }

  /// Fills an empty list with one new message for each of \p items.
  template <typename Range, typename Editor>
  void fillList(StringRef name, const Range &items, Editor editor) {
    ir::Values old = base.all(name);
    if (isEmpty(old) && old.field()->isRepeated && replaceMessages(old))
      for (const auto &item : items)
        addPatched(old.front(), [&](Patch &added) { editor(added, item); });
  }

  ir::Message close() {
    builder.setFilling(!base);
    for (ir::Values values : base.fields())
      if (!llvm::is_contained(replaced, values.field()))
        builder.addAll(values);
    return builder.close();
  }

private:
  /// Marks the field of \p old as replaced. Returns false, and does nothing, if
  /// that would push a written field out of its oneof.
  bool replace(ir::Value old) {
    if (old.field()->inOneof())
      for (ir::Values written : base.fields())
        if (old.field()->excludes(*written.field()))
          return false;
    replaced.push_back(old.field());
    builder.setFilling(true);
    return true;
  }

  bool replaceMessages(ir::Values old) {
    const schema::Field *field = old.field();
    return field && field->isMessage() && !field->isMap() &&
           !field->isOpaque() && replace(old.front());
  }

  void addPatched(ir::Value old, function_ref<void(Patch &)> editor) {
    Patch inner(builder, old.asMessage(), old ? old.loc() : loc);
    editor(inner);
    builder.addMessage(*old.field(), inner.close());
  }

  ir::Builder &builder;
  ir::Message base;
  SourceLoc loc;
  SmallVector<const schema::Field *, 8> replaced;
};
} // namespace cfgc::dialect::triton
