//===- Datum.h - Results that are not a whole message ---------------------===//
#pragma once

#include "cfgc/IR/Message.h"

#include <variant>

namespace cfgc::ir {
struct Datum;
struct Member;
using Array = std::vector<Datum>;
/// Has distinct keys. JSON prints them sorted.
using Object = std::vector<Member>;

/// What `--select`, `--flatten` and reports yield: anything that JSON can hold,
/// with references into the IR as leaves. An absent Value prints as its default
/// and Values as a whole list or map. `std::monostate` is the absence of a
/// value, which an Object leaves out.
struct Datum : std::variant<std::monostate, std::nullptr_t, bool, int64_t,
                            double, StringRef, std::string, Value, Values,
                            Message, Array, Object> {
  using variant::variant;

  template <typename T> const T *getIf() const { return std::get_if<T>(this); }
  template <typename T> T *getIf() { return std::get_if<T>(this); }

  /// The single message that it holds, directly or as a Value. Otherwise the
  /// result is absent.
  Message asMessage() const {
    if (const auto *value = getIf<Value>())
      return value->asMessage();
    return getIf<Message>() ? *getIf<Message>() : Message();
  }
};

struct Member {
  StringRef key; ///< It lies in a schema or an arena.
  Datum value;
};
} // namespace cfgc::ir
