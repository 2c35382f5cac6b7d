//===- FileCache.cpp - The files of schemas, each parsed once -------------===//
#include "cfgc/Schema/FileCache.h"
#include "DescriptorSet.h"

using namespace cfgc;
using namespace cfgc::schema;
namespace proto = syntax::proto;

void FileCache::collect(CachedFile &file,
                        function_ref<void(syntax::ParseContext)> work) {
  DiagnosticEngine diags(*sources, options);
  work({diags, arena, parser});
  llvm::append_range(file.diagnostics, diags.take());
}

CachedFile &FileCache::read(StringRef path) {
  CachedFile *&file = byPath[path];
  if (file)
    return *file;
  auto id = identify(sources->files(), path);
  if (id && byIdentity.contains(*id))
    return *(file = byIdentity[*id]);
  file = &files.emplace_back(path.str());
  if (id)
    byIdentity[*id] = file;
  collect(*file, [&](syntax::ParseContext context) {
    file->text = sources->readFile(path, context.diags);
  });
  return *file;
}

CachedFile &FileCache::addText(StringRef name, StringRef text) {
  CachedFile *&file = byBuiltinName[name];
  if (!file)
    file = &files.emplace_back("", &sources->addText(name, text));
  return *file;
}

const proto::File &FileCache::parse(CachedFile &file) {
  file.isParsed = true;
  if (file.trees.empty())
    collect(file, [&](syntax::ParseContext context) {
      file.trees.emplace_back("", file.text ? proto::parse(*file.text, context)
                                            : proto::File{.isDamaged = true});
    });
  return file.trees.front().second;
}

void FileCache::parseDescriptorSet(CachedFile &file) {
  if (file.text && !std::exchange(file.isParsed, true))
    collect(file, [&](syntax::ParseContext context) {
      for (auto &[name, tree] : readDescriptorSet(*file.text, context))
        file.trees.emplace_back(name, std::move(tree));
    });
}
