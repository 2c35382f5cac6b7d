//===- StatusCache.cpp - Asking about each path only once -----------------===//
#include "cfgc/Basic/StatusCache.h"

using namespace cfgc;
using llvm::vfs::Status;

void StatusCache::clear() {
  std::lock_guard lock(mutex);
  statuses.clear();
}

llvm::ErrorOr<Status> StatusCache::status(const llvm::Twine &path) {
  llvm::SmallString<128> storage;
  StringRef key = path.toStringRef(storage);
  std::lock_guard lock(mutex);
  auto known = statuses.find(key);
  if (known == statuses.end())
    known = statuses.try_emplace(key, files.status(key)).first;
  return known->second;
}
