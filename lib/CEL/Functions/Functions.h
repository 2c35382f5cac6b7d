//===- Functions.h - The standard functions and arithmetic ----------------===//
#pragma once

#include "cfgc/CEL/Heap.h"
#include "cfgc/CEL/Parser.h"

namespace cfgc::cel {
/// A method's receiver is the first.
using Arguments = ArrayRef<Value>;

/// One row of a table of functions. The rows of one name lie together.
struct Overload {
  static constexpr size_t maxParameters = 4;

  constexpr Overload(StringRef name, Expr::Form form,
                     std::initializer_list<Kind> kinds, Kind result,
                     Value (*run)(Arguments, Heap &))
      : name(name), form(form), count(kinds.size()), result(result), run(run) {
    std::ranges::copy(kinds, parameters.begin());
  }

  /// Whether it fits a call with \p arguments, which are values or types.
  template <typename Range>
  bool takes(Expr::Form written, const Range &arguments) const {
    if (written != form || arguments.size() != count)
      return false;
    for (size_t index = 0; index != count; ++index)
      if (Kind kind = arguments[index].kind;
          kind != parameters[index] && kind != Kind::Dyn &&
          (parameters[index] != Kind::Dyn || kind == Kind::Error))
        return false;
    return true;
  }

  /// As in `string.charAt(int)`.
  std::string str() const;

  StringRef name;
  Expr::Form form;
  uint8_t count;
  std::array<Kind, maxParameters> parameters{};
  Kind result;
  Value (*run)(Arguments, Heap &);
};

ArrayRef<Overload> arithmeticOperators();
ArrayRef<Overload> conversionFunctions();
ArrayRef<Overload> listFunctions();
ArrayRef<Overload> stringFunctions();
ArrayRef<Overload> timeFunctions();
std::array<ArrayRef<Overload>, 5> allFunctions();

ArrayRef<Overload> findOverloads(StringRef name);

/// Says that a function or an operator does not take \p types.
std::string describeMissingOverload(StringRef name, Expr::Form form,
                                    ArrayRef<std::string> types);

/// What `string(value)` gives.
Value toString(const Value &value, Heap &heap);

/// A timestamp, or an error if \p time is out of range.
Value makeTimestamp(Time time, Heap &heap);
} // namespace cfgc::cel
