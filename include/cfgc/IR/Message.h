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

  /// Makes an absent value, which reads as the default.
  explicit Value(const schema::Field &field) : ofField(&field) {}

  /// Whether the tree has it, even as a zero without presence.
  explicit operator bool() const { return isWritten; }

  /// False if it only stands in for a value that had an error.
  bool isValid() const { return !data.has(Slot::Invalid); }

  /// Null if the schema lacks the field.
  const schema::Field *field() const { return ofField; }
  /// The location of the field's name, or of the element itself within `[...]`.
  SourceLoc loc() const { return data.loc; }

  schema::Bits bits() const;
  /// The value of an integer, bool or enum, and 0 for any other kind.
  int64_t asInt() const;
  /// The value of any kind of number.
  double asDouble() const;
  bool asBool() const { return bits() != 0; }
  /// The value of a string or bytes field, and empty for any other kind.
  StringRef asString() const;
  /// The name of an enum value, and empty for an unknown number or another
  /// kind.
  StringRef enumName() const;
  /// The result converts to false if the value is absent or not a message.
  Message asMessage() const;

  /// These look a field up in asMessage().
  Value operator[](StringRef name) const;
  Values all(StringRef name) const;

  /// The two parts of a map entry. The builder makes sure that it has both.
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
  /// In a long list or map, it prefetches the messages ahead.
  class Iterator
      : public llvm::iterator_facade_base<Iterator, std::forward_iterator_tag,
                                          Value, ptrdiff_t, Value *, Value> {
  public:
    Iterator() = default;
    Iterator(const schema::Field *field, const Slot *slot, const Slot *end)
        : field(field), slot(slot), end(end) {}

    inline Value operator*() const;
    Iterator &operator++();
    using iterator_facade_base::operator++;
    bool operator==(const Iterator &other) const {
      return slot == other.slot && inRun == other.inRun;
    }

  private:
    const schema::Field *field = nullptr;
    const Slot *slot = nullptr, *end = nullptr;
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
  /// The location of the first value, or of the `[]`.
  SourceLoc loc() const { return data.empty() ? SourceLoc() : data[0].loc; }

  bool empty() const { return data.empty() || data[0].has(Slot::EmptyList); }
  Iterator begin() const {
    return {ofField, empty() ? data.end() : data.begin(), data.end()};
  }
  Iterator end() const { return {ofField, data.end(), data.end()}; }

  /// For a list of numbers, these two take one step per few hundred elements.
  /// An index out of range gives an absent value.
  size_t size() const;
  Value operator[](size_t index) const;
  Value front() const { return empty() ? (*this)[0] : *begin(); }

  /// Calls back with each position in \p indices and the message at that index,
  /// which is absent if the index is out of range. It loads the later messages
  /// ahead of time, so the indices may be in any order.
  void forEachAt(ArrayRef<uint32_t> indices,
                 function_ref<void(size_t, Value)> visit) const;

  /// The value that a map has for the key with this text in JSON. It is absent
  /// if there is none, or if this is not a map.
  Value lookUp(StringRef key) const;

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
  /// The location of its field's name, or the start of the file for a root.
  SourceLoc loc() const { return location; }

  /// all() treats a singular field as a list of at most one value, and `[]`
  /// gives the first value of a list.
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

  /// The message in an `Any`. It is absent if the type is unknown or the bytes
  /// are invalid.
  Message unpacked() const;
  /// Whether an `Any` was written expanded, so that its `value` has no bytes.
  bool isExpandedAny() const;

  /// The size of the message itself. Each value counts as one, and so does a
  /// `[]` or a run of up to a few hundred numbers.
  size_t storedSize() const { return data.size(); }
  /// Whether this is the very message \p other, and not a rebuilt one.
  bool sharesStorageWith(Message other) const {
    return data.begin() == other.data.begin() && data.end() == other.data.end();
  }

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

/// Whether two messages are of one type and were built alike, value for value.
/// This is quick, but messages that fail it may still mean the same.
bool areIdentical(Message left, Message right);

inline schema::Bits Value::bits() const {
  if (!ofField || !ofField->isNumeric())
    return 0;
  return isWritten ? data.payload : ofField->defaultBits;
}

inline StringRef Value::asString() const {
  if (!ofField || !ofField->isText())
    return "";
  if (!isWritten)
    return ofField->defaultText;
  return data.has(Slot::Unpacked) ? unpackedIn(data).bytes.value_or("")
                                  : data.text();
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

LLVM_ATTRIBUTE_ALWAYS_INLINE Value Values::Iterator::operator*() const {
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
    if (end - ++slot > prefetchDistance)
      prefetchAhead(*field, {slot, end});
    inRun = distance = 0;
  }
  return *this;
}
} // namespace cfgc::ir
