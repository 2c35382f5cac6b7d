//===- Acceleration.cpp - The table entry for TFLite acceleration configs -===//
#include "cfgc/Dialect/Dialect.h"

namespace cfgc::dialect {
extern constinit const Dialect accelerationDialect{};
} // namespace cfgc::dialect
