//===- OpenFiles.cpp - The editor's buffers, and when to check them again -===//
#include "OpenFiles.h"
#include "cfgc/Dialect/ProjectFile.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::lsp;

static void dropResults(OpenFile &file) {
  file.analysis = nullptr;
  file.findings.reset();
}

OpenFiles::~OpenFiles() {
  for (const OpenFile &file : all())
    host.files.erase(file.path());
}

OpenFile *OpenFiles::find(StringRef path) {
  auto found = files.find(path);
  return found == files.end() ? nullptr : &found->second;
}

void OpenFiles::open(const protocol::TextDocumentItem &item) {
  StringRef path = item.uri.file();
  files.insert_or_assign(path.str(), OpenFile{item.uri,
                                              item.version,
                                              {item.text, client.units},
                                              realPath(host.files, path)});
  host.files.set(path, item.text);
  noteChange(lastEdited = path);
}

void OpenFiles::change(const protocol::DidChangeTextDocumentParams &edits) {
  OpenFile *file = find(edits.textDocument.uri.file());
  if (!file)
    return;
  file->version = edits.textDocument.version;
  Text &text = file->text;
  for (const auto &edit : edits.contentChanges)
    text.replace(edit.range ? text.offsetsOf(*edit.range)
                            : editor::TextRange{0, text.str().size()},
                 edit.text);
  host.files.set(file->path(), text.str().str());
  dropResults(*file);
  noteChange(lastEdited = file->path());
}

void OpenFiles::close(StringRef path) {
  if (!files.erase(path.str()))
    return;
  host.files.erase(path);
  noteChange(path);
}

/// Whether the workspace keeps what it has read from the file at \p path.
static bool isCached(StringRef path, const Host &host) {
  const std::string &project = host.settings.projectFile;
  return path.ends_with(".proto") ||
         llvm::sys::path::filename(path) == dialect::projectFileName ||
         (!project.empty() && absolutePath(host.files, project) == path);
}

void OpenFiles::noteChange(StringRef path) {
  if (isCached(path, host))
    return forgetAll();
  for (OpenFile &file : all())
    if (file.analysis && file.analysis->dependsOn(path))
      dropResults(file);
}

void OpenFiles::noteChangeOnDisk(StringRef path) {
  // It may be a directory of `.proto` files, or a descriptor set.
  if (isCached(path, host) || isDirectory(host.files, path) ||
      llvm::any_of(all(), [&](const OpenFile &file) {
        return file.analysis && file.analysis->dependsOn(path);
      }))
    forgetAll();
}

void OpenFiles::forgetAll() {
  llvm::for_each(all(), dropResults);
  workspace.forget();
}

const editor::Analysis &OpenFiles::analyze(OpenFile &file) {
  if (file.analysis)
    return *file.analysis;
  // The overlay knows a file by its real path, which saving it can change.
  if (std::string real = realPath(host.files, file.path());
      real != file.realPath) {
    host.files.erase(file.realPath.empty() ? file.path() : file.realPath);
    host.files.set(file.path(), file.text.str().str());
    file.realPath = real;
  }
  file.analysis =
      std::make_unique<editor::Analysis>(workspace, file.path(), host.settings);
  return *file.analysis;
}

std::string OpenFiles::uriOf(StringRef path) const {
  std::string absolute = absolutePath(host.files, path);
  if (auto open = files.find(absolute); open != files.end())
    return open->second.uri.uri().str();
  if (std::string real = realPath(host.files, path); !real.empty())
    for (const OpenFile &file : llvm::make_second_range(files))
      if (file.realPath == real)
        return file.uri.uri().str();
  return llvm::cantFail(protocol::URIForFile::fromFile(absolute)).uri().str();
}

std::optional<Text> OpenFiles::read(StringRef path) const {
  SourceManager sources(&host.files);
  DiagnosticEngine unread(sources);
  const SourceBuffer *buffer = isRegularFile(host.files, path)
                                   ? sources.readFile(path, unread)
                                   : nullptr;
  if (!buffer)
    return std::nullopt;
  return Text(buffer->text().str(), client.units);
}
