//===- Profile.cpp - The table entry for Arm NN profiles ------------------===//
#include "cfgc/Dialect/Dialect.h"

namespace cfgc::dialect {
extern constinit const Dialect profileDialect{};
} // namespace cfgc::dialect
