//===- FileCache.h - The files of schemas, each parsed once ---------------===//
#pragma once

#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Syntax/Proto.h"

namespace cfgc::schema {

/// A `.proto` file, or a descriptor set.
struct CachedFile {
  std::string path; ///< As it was first asked for; empty if built in.
  SourceBuffer *text = nullptr; ///< Null if it cannot be read.
  bool isParsed = false;
  /// One for a `.proto` file, with an empty name. Any number for a set.
  std::deque<std::pair<StringRef, syntax::proto::File>> trees;
  std::vector<Diagnostic> diagnostics;
};

/// Schemas link their own types, since extensions change a type, but share the
/// syntax trees. One thread at a time may use a cache.
class FileCache {
public:
  /// Without \p files it has only built-in ones.
  explicit FileCache(FileSystem *files,
                     syntax::ParserKind parser = syntax::ParserKind::Fast,
                     unsigned errorLimit = DiagnosticOptions().errorLimit)
      : sources(std::make_shared<SourceManager>(files)),
        options{.errorLimit = errorLimit}, parser(parser) {}

  /// All paths to one file give the same object.
  CachedFile &read(StringRef path);
  CachedFile &addText(StringRef name, StringRef text);

  const syntax::proto::File &parse(CachedFile &file);
  void parseDescriptorSet(CachedFile &file);

  const std::shared_ptr<SourceManager> sources;
  /// No rule is changed, since each user of a file applies its own severities.
  const DiagnosticOptions options;

private:
  void collect(CachedFile &file, function_ref<void(syntax::ParseContext)> work);

  syntax::ParserKind parser;
  Arena arena;
  std::deque<CachedFile> files;
  llvm::StringMap<CachedFile *> byPath, byBuiltinName;
  std::map<llvm::sys::fs::UniqueID, CachedFile *> byIdentity;
};

} // namespace cfgc::schema
