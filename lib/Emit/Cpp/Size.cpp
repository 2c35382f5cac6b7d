//===- Size.cpp - Refusing a header that would grow quadratically ---------===//
#include "Root.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Emit/Cpp.h"

using namespace cfgc;

/// A struct's members are in the order of their fields' numbers.
static size_t countMembersThrough(const schema::Field &field,
                                  const schema::MessageType &type) {
  const auto &fields = type.byNumber;
  return std::ranges::upper_bound(fields, field.number, {},
                                  &schema::Field::number) -
         fields.begin();
}

static size_t countSkipped(ir::Values values);

/// C++17 initializes by position, so the absent members before a present one
/// are written out.
static size_t countSkipped(ir::Message message) {
  size_t count = 0, listed = 0, allowed = limits::uncountedMembers;
  for (ir::Values values : message.fields()) {
    if (!values.field()->isExtension())
      listed = std::max(listed,
                        countMembersThrough(*values.field(), message.type()));
    ++allowed;
    count += countSkipped(values);
  }
  if (ir::Message held = message.unpacked())
    count += countSkipped(held);
  return count + listed - std::min(listed, allowed);
}

static size_t countSkipped(ir::Values values) {
  size_t count = 0;
  if (values.field()->isMessage())
    for (ir::Value value : values)
      count += countSkipped(value.asMessage());
  return count;
}

bool emit::checkCppSize(const ir::Datum &datum, const CppOptions &options,
                        const schema::Pool &pool, const DiagLocation &where,
                        DiagnosticEngine &diags) {
  auto isWide = [](const schema::MessageType &type) {
    return type.fields.size() > limits::uncountedMembers;
  };
  // The objects of a flattened list share one struct, with the keys of all.
  if (!datum.getIf<ir::Array>() && llvm::none_of(pool.messages(), isWide))
    return true;
  if (countSkipped(cpp::Root(datum, options.isMap).values()) <=
      limits::skippedMembers)
    return true;
  diags.report(where, rule::Limit,
               "the header would initialize more than {} absent fields, since "
               "C++17 initializes by position; use a map for so many names",
               limits::skippedMembers);
  return false;
}
