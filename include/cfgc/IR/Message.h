//===- Message.h - Reading the typed tree ---------------------------------===//
#pragma once

// The IR keeps what was written, zeros and `[]` too; emitters apply presence.
// These views are small values that stay valid as long as the compilation.
// Reading never fails: what is absent, or missing from a fork's schema, reads
// as its default, so `layer["convolution_param"]["group"].asInt()` is safe.
#include "cfgc/IR/Slot.h"

#include "llvm/ADT/iterator.h"

namespace cfgc::ir {
class Message;
class Values;

/// The value of a singular field, one element of a list, or one map entry.
class Value {
public:
  Value() = default;
  Value(const schema::Field &field, Slot slot)
      : ofField(&field), data(slot), isWritten(true) {}

  /// An absent value, which reads as the default.
  explicit Value(const schema::Field &field) : ofField(&field) {}

  /// Whether the tree has it, even as a zero without presence.
  explicit operator bool() const { return isWritten; }
  bool isFilled() const { return data.has(Slot::Filled); }

  /// Null if the schema lacks the field.
  const schema::Field *field() const { return ofField; }
  /// The field's name, or the element itself within `[...]`.
  SourceLoc loc() const { return data.loc; }

  schema::Bits bits() const;
  /// Of an integer, bool or enum; 0 for any other kind.
  int64_t asInt() const;
  /// Of any number.
  double asDouble() const;
  bool asBool() const { return bits() != 0; }
  /// Of a string or bytes; empty for any other kind.
  StringRef asString() const;
  /// Empty for an unknown number, or for any other kind.
  StringRef enumName() const;
  /// False if absent, or of any other kind.
  Message asMessage() const;

  /// Shorthands for asMessage().
  Value operator[](StringRef name) const;
  Values all(StringRef name) const;

  /// Of a map entry, which always has both.
  Value key() const;
  Value mapped() const;

  const Slot &slot() const { return data; }

private:
  const schema::Field *ofField = nullptr;
  Slot data{};
  bool isWritten = false;
};

/// All the values of one field in one message. A map's entries have distinct
/// keys, in the order of canonical JSON.
class Values {
public:
  class Iterator
      : public llvm::iterator_facade_base<Iterator, std::forward_iterator_tag,
                                          Value, ptrdiff_t, Value *, Value> {
  public:
    Iterator() = default;
    Iterator(const schema::Field *field, const Slot *slot)
        : field(field), slot(slot) {}

    Value operator*() const;
    Iterator &operator++();
    using iterator_facade_base::operator++;
    bool operator==(const Iterator &other) const {
      return slot == other.slot && inRun == other.inRun;
    }

  private:
    const schema::Field *field = nullptr;
    const Slot *slot = nullptr;
    uint32_t inRun = 0;
    uint32_t distance = 0; ///< From the run's location.
  };

  Values() = default;
  Values(const schema::Field &field, ArrayRef<Slot> slots)
      : ofField(&field), data(slots) {}

  /// Null if the schema lacks the field.
  const schema::Field *field() const { return ofField; }
  /// Whether the tree has the field, even as `[]`.
  bool isWritten() const { return !data.empty(); }
  /// Whether canonical JSON has the field.
  bool isPresent() const;
  /// Of the first value, or of the `[]`.
  SourceLoc loc() const { return data.empty() ? SourceLoc() : data[0].loc; }

  bool empty() const { return data.empty() || data[0].has(Slot::EmptyList); }
  Iterator begin() const {
    return {ofField, empty() ? data.end() : data.begin()};
  }
  Iterator end() const { return {ofField, data.end()}; }

  /// For numbers, these two take a step for every few hundred elements. An
  /// index out of range gives an absent value.
  size_t size() const;
  Value operator[](size_t index) const;
  Value front() const { return (*this)[0]; }

  /// The entry of a map whose key JSON spells so, or an absent value.
  Value findEntry(StringRef key) const;

  ArrayRef<Slot> slots() const { return data; }

private:
  const schema::Field *ofField = nullptr;
  ArrayRef<Slot> data;
};

class Message {
public:
  class FieldIterator
      : public llvm::iterator_facade_base<FieldIterator,
                                          std::forward_iterator_tag, Values,
                                          ptrdiff_t, Values *, Values> {
  public:
    FieldIterator(const schema::MessageType *type, ArrayRef<Slot> rest)
        : type(type), rest(rest) {
      measure();
    }

    Values operator*() const {
      return {type->fields[rest[0].field], rest.take_front(count)};
    }
    FieldIterator &operator++() {
      rest = rest.drop_front(count);
      measure();
      return *this;
    }
    bool operator==(const FieldIterator &other) const {
      return rest.size() == other.rest.size();
    }

  private:
    void measure() {
      for (count = !rest.empty();
           count < rest.size() && rest[count].field == rest[0].field;)
        ++count;
    }

    const schema::MessageType *type;
    ArrayRef<Slot> rest;
    size_t count = 0;
  };

  /// An absent message. With a type, its fields read as their defaults.
  explicit Message(const schema::MessageType *type = nullptr) : ofType(type) {}
  Message(const schema::MessageType &type, ArrayRef<Slot> slots, SourceLoc loc)
      : ofType(&type), data(slots), location(loc), isWritten(true) {}

  explicit operator bool() const { return isWritten; }
  const schema::MessageType &type() const { return *ofType; }
  /// Its field's name, or the start of the file for a root.
  SourceLoc loc() const { return location; }

  /// A singular field is a list of at most one, and a list gives its first.
  Values all(const schema::Field &field) const;
  Values all(StringRef name) const;
  Value operator[](const schema::Field &field) const {
    return all(field).front();
  }
  Value operator[](StringRef name) const { return all(name).front(); }

  /// The fields that were written, in the order of canonical JSON.
  llvm::iterator_range<FieldIterator> fields() const {
    return {FieldIterator(ofType, data), FieldIterator(ofType, {})};
  }
  /// The same, in the order of their numbers.
  SmallVector<Values, 16> fieldsByNumber() const;

  /// What an `Any` holds. False if its type is unknown or its bytes are bad.
  Message unpacked() const;
  /// Whether an `Any` was written expanded, so that its `value` has no bytes.
  bool isExpandedAny() const;

  ArrayRef<Slot> slots() const { return data; }

private:
  const schema::MessageType *ofType;
  ArrayRef<Slot> data;
  SourceLoc location;
  bool isWritten = false;
};

struct UnpackedAny {
  Message message;
  std::optional<StringRef> bytes; ///< If it was written as bytes.
};

inline const UnpackedAny &unpackedIn(const Slot &slot) {
  return *static_cast<const UnpackedAny *>(slot.span().data);
}

/// A map key as JSON spells it, without quotes or escapes.
std::string spellMapKey(Value key);

inline schema::Bits Value::bits() const {
  if (!ofField || !ofField->isNumeric())
    return 0;
  return isWritten ? data.payload : ofField->defaultBits;
}

inline Message Value::asMessage() const {
  if (!isWritten || !ofField->message)
    return Message(ofField ? ofField->message : nullptr);
  return {*ofField->message, data.children(), data.loc};
}

inline Value Value::operator[](StringRef name) const {
  return asMessage()[name];
}
inline Values Value::all(StringRef name) const { return asMessage().all(name); }

inline Value Value::key() const {
  return {ofField->message->keyField(), data.children()[0]};
}
inline Value Value::mapped() const {
  return {ofField->message->valueField(), data.children()[1]};
}

/// Whether canonical JSON has \p field, given any one of its slots.
inline bool isPresent(const schema::Field &field, const Slot &slot) {
  if (field.hasPresence || slot.has(Slot::Filled))
    return true;
  if (field.isRepeated)
    return !slot.has(Slot::EmptyList);
  if (field.isNumeric())
    return slot.payload != 0;
  if (slot.has(Slot::Unpacked))
    return !unpackedIn(slot).bytes.value_or("").empty();
  return !slot.text().empty();
}

inline bool Values::isPresent() const {
  return !data.empty() && ir::isPresent(*ofField, data[0]);
}

inline Value Values::Iterator::operator*() const {
  Slot element = *slot;
  if (element.has(Slot::Run)) {
    const char *bytes =
        slot->text().data() + inRun * run::strideOf(field->kind);
    element.loc.offset += distance + run::stepOf(bytes);
    element.flags &= Slot::Filled;
    element.payload = run::load(bytes, field->kind);
  }
  return {*field, element};
}

inline Values::Iterator &Values::Iterator::operator++() {
  if (slot->has(Slot::Run) && inRun + 1 != slot->span().size) {
    distance +=
        run::stepOf(slot->text().data() + inRun++ * run::strideOf(field->kind));
  } else {
    ++slot;
    inRun = distance = 0;
  }
  return *this;
}
} // namespace cfgc::ir
