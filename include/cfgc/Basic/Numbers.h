//===- Numbers.h - Numbers as canonical JSON spells them ------------------===//
#pragma once

#include <cstddef>
#include <cstdint>

namespace cfgc {
/// The room that each function below needs. They return the end of the text.
inline constexpr size_t numberRoom = 64;

char *writeUnsigned(uint64_t value, char *out);
char *writeSigned(int64_t value, char *out);

/// The shortest digits that read back as the finite \p value, laid out as RFC
/// 8785 does. A float reads back the way protobuf reads it, through a double.
char *writeFloat(float value, char *out);
char *writeDouble(double value, char *out);
} // namespace cfgc
