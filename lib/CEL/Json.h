//===- Json.h - Values as canonical JSON has them -------------------------===//
#pragma once

#include "cfgc/CEL/Heap.h"
#include "cfgc/IR/Datum.h"

namespace cfgc::cel {
/// Returns an error if two keys of a map have one text, and otherwise null.
Value toDatum(const Value &value, ir::Datum &datum, Heap &heap);

/// The text of a map's key, as JSON has it.
StringRef keyText(const Value &key, Heap &heap);

/// A short form of \p value, for an error message.
std::string describe(const Value &value, Heap &heap);
} // namespace cfgc::cel
