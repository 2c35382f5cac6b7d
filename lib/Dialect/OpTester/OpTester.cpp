//===- OpTester.cpp - The table entry for Paddle op-tester specs ----------===//
#include "cfgc/Dialect/Dialect.h"

namespace cfgc::dialect {
extern constinit const Dialect opTesterDialect{};
} // namespace cfgc::dialect
