//===- Functions.cpp - Finding and naming overloads -----------------------===//
#include "Functions/Functions.h"
#include "cfgc/Basic/Wording.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::cel;

std::array<ArrayRef<Overload>, 5> cel::allFunctions() {
  return {arithmeticOperators(), listFunctions(), stringFunctions(),
          conversionFunctions(), timeFunctions()};
}

ArrayRef<Overload> cel::findOverloads(StringRef name) {
  auto hasName = [&](const Overload &row) { return row.name == name; };
  for (ArrayRef<Overload> table : allFunctions())
    if (auto rows = table.drop_until(hasName).take_while(hasName);
        !rows.empty())
      return rows;
  return {};
}

static std::string formatSignature(StringRef name, Expr::Form form,
                                   ArrayRef<std::string> types) {
  std::string receiver =
      form == Expr::Method ? types.consume_front() + "." : "";
  return formatText("{}{}({})", receiver, name, llvm::join(types, ", "));
}

std::string Overload::str() const {
  std::vector<std::string> types;
  for (Kind kind : ArrayRef(parameters).take_front(count))
    types.emplace_back(nameOf(kind));
  return formatSignature(name, form, types);
}

std::string cel::describeMissingOverload(StringRef name, Expr::Form form,
                                         ArrayRef<std::string> types) {
  return form == Expr::Operator
             ? formatText("'{}' cannot take {}", name, joinWords(types, "and"))
             : "cannot call " + formatSignature(name, form, types);
}
