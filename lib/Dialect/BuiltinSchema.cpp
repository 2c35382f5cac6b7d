//===- BuiltinSchema.cpp - Loading embedded schemas on first use ----------===//
#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Schema/Loader.h"

#include <map>
#include <mutex>

using namespace cfgc;

const schema::MessageType &dialect::BuiltinSchema::root() const {
  static std::mutex mutex;
  // Never destroyed, which would only slow the exit down.
  static auto &pools = *new std::map<StringRef, std::unique_ptr<schema::Pool>>;
  std::lock_guard lock(mutex);
  std::unique_ptr<schema::Pool> &pool = pools[fileName];
  if (!pool) {
    pool = schema::loadEmbedded(fileName, text);
    pool->hints = hints;
  }
  return *pool->findMessage(rootMessage);
}
