//===- TypeIndex.h - Which `.proto` file defines a name -------------------===//
#pragma once

#include "cfgc/Schema/FileCache.h"

namespace cfgc::schema {

/// A message or an extension.
struct Definition {
  bool isExtension() const { return !extendee.empty(); }
  /// Whether it extends \p message, going by the name as it is written.
  bool extends(StringRef message) const;

  std::string fullName;
  StringRef path;
  StringRef extendee;
};

/// The full names of the messages of \p tree, in their order.
std::vector<std::string> messageNamesOf(const syntax::proto::File &tree);

/// It only parses, so a file with errors or a missing import stops nothing.
class TypeIndex {
public:
  TypeIndex(FileCache &cache, ArrayRef<std::string> paths);

  /// The definitions whose last part is that of \p name, by their paths.
  std::vector<Definition> find(StringRef name);

  /// All definitions, by their full names.
  std::vector<Definition> list();

  /// The message that may have been meant by \p name, or nothing.
  StringRef suggest(StringRef name);

private:
  void indexFilesWith(StringRef word);

  FileCache &cache;
  std::vector<CachedFile *> unindexed;
  unsigned searches = 0;
  llvm::StringMap<std::vector<Definition>> byLastPart;
  llvm::StringMap<std::string> suggestions;
};

/// What follows the last dot of \p name, or all of it.
inline StringRef lastPartOf(StringRef name) {
  return name.substr(name.rfind('.') + 1);
}

/// Whether \p suffix is \p name, or some of its last parts.
inline bool endsInParts(StringRef name, StringRef suffix) {
  return name.consume_back(suffix) && (name.empty() || name.ends_with("."));
}

} // namespace cfgc::schema
