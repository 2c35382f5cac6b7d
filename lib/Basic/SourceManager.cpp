//===- SourceManager.cpp - The text that one compilation reads ------------===//
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

using namespace cfgc;
namespace fs = llvm::sys::fs;

namespace {
struct Contents {
  Block storage;
  size_t size = 0;
};
} // namespace

/// Reads to the end, or just past the limit.
static llvm::ErrorOr<Contents> readAll(fs::file_t file, size_t sizeHint) {
  Contents contents{Block(sizeHint + 1 + readPadding)};
  while (contents.size <= limits::inputBytes) {
    size_t room = contents.storage.size() - readPadding - contents.size;
    if (room == 0) {
      Block larger(std::min(4 * contents.size + 4096, limits::inputBytes + 1) +
                   readPadding);
      std::memcpy(larger.data(), contents.storage.data(), contents.size);
      contents.storage = std::move(larger);
      continue;
    }
    llvm::Expected<size_t> count = fs::readNativeFile(
        file, {contents.storage.data() + contents.size, room});
    if (!count)
      return llvm::errorToErrorCode(count.takeError());
    if (*count == 0)
      break;
    contents.size += *count;
  }
  return contents;
}

SourceBuffer *SourceManager::readFile(StringRef path, DiagnosticEngine &diags,
                                      bool mayMap) {
  bool isStandardInput = path == "-";
  StringRef name = isStandardInput ? StringRef(standardInputName) : path;
  auto fail = [&](const std::string &cause) {
    diags.report(Place{name.str()}, rule::Io, "cannot read the file: {}",
                 cause);
    return nullptr;
  };

  fs::file_t file = STDIN_FILENO;
  if (!isStandardInput)
    if (std::error_code error = fs::openFileForRead(path, file))
      return fail(error.message());
  llvm::scope_exit closeFile([&] {
    if (!isStandardInput)
      close(file);
  });

  fs::file_status status;
  if (std::error_code error = fs::status(file, status))
    return fail(error.message());
  if (!hasRoomFor(status.getSize(), name, diags))
    return nullptr;
  if (!isStandardInput)
    paths.push_back(path.str());
  if (mayMap && !isStandardInput)
    if (std::unique_ptr<MappedFile> mapping = MappedFile::map(file, status)) {
      SourceBuffer &buffer = add(name, mapping->text());
      buffer.mapping = std::move(mapping);
      return &buffer;
    }

  llvm::ErrorOr<Contents> contents = readAll(file, status.getSize());
  if (!contents)
    return fail(contents.getError().message());
  if (hasChangedSince(status, file))
    return fail("it changed while it was being read");
  if (!hasRoomFor(contents->size, name, diags))
    return nullptr;
  return &add(name, std::move(contents->storage), contents->size);
}

bool SourceManager::hasRoomFor(size_t size, StringRef name,
                               DiagnosticEngine &diags) const {
  // What is kept back is for addText, which cannot fail.
  constexpr size_t totalBytes = UINT32_MAX - limits::inputBytes / 2;
  if (size > limits::inputBytes)
    diags.report(Place{name.str()}, rule::Limit,
                 "the input is larger than {} GiB", limits::inputBytes >> 30);
  else if (nextBase + size > totalBytes)
    diags.report(Place{name.str()}, rule::Limit,
                 "the inputs together are larger than 3.5 GiB");
  else
    return true;
  return false;
}

SourceBuffer &SourceManager::add(StringRef name, StringRef text) {
  SourceBuffer &buffer =
      *buffers.emplace_back(std::make_unique<SourceBuffer>());
  buffer.bufferName = name.str();
  buffer.data = text.data();
  buffer.size = text.size();
  buffer.base = nextBase;
  nextBase += text.size() + 1; // The end of a buffer is a place too.
  return buffer;
}

SourceBuffer &SourceManager::add(StringRef name, Block storage, size_t size) {
  std::memset(storage.data() + size, 0, readPadding);
  SourceBuffer &buffer = add(name, {storage.data(), size});
  buffer.storage = std::move(storage);
  return buffer;
}

SourceBuffer &SourceManager::addText(StringRef name, StringRef text) {
  Block storage(text.size() + readPadding);
  llvm::copy(text, storage.data());
  return add(name, std::move(storage), text.size());
}

SourceBuffer *SourceManager::addEdited(SourceBuffer &buffer,
                                       ArrayRef<Edit> edits,
                                       DiagnosticEngine &diags) {
  StringRef text = buffer.text();
  size_t size = text.size();
  for (const Edit &edit : edits)
    size += edit.replacement.size() - edit.size;
  if (!hasRoomFor(size, buffer.name(), diags))
    return nullptr;

  Block storage(size + readPadding);
  std::vector<SourceBuffer::Shift> shifts;
  char *out = storage.data();
  size_t copied = 0;
  for (const Edit &edit : edits) {
    out = llvm::copy(text.slice(copied, edit.offset), out);
    auto begin = uint32_t(out - storage.data());
    out = llvm::copy(edit.replacement, out);
    copied = edit.offset + edit.size;
    shifts.push_back({begin, uint32_t(out - storage.data()),
                      uint32_t(edit.offset), uint32_t(copied)});
  }
  llvm::copy(text.substr(copied), out);

  SourceBuffer &edited = add(buffer.name(), std::move(storage), size);
  edited.parent = &buffer;
  edited.shifts = std::move(shifts);
  return &edited;
}

size_t SourceBuffer::toParentOffset(size_t offset) const {
  auto after = llvm::partition_point(
      shifts, [&](const Shift &shift) { return shift.begin <= offset; });
  if (after == shifts.begin())
    return offset;
  const Shift &shift = after[-1];
  return offset < shift.end ? shift.parentBegin
                            : shift.parentEnd + (offset - shift.end);
}

const SourceBuffer &SourceManager::bufferAt(SourceLoc loc) const {
  assert(loc && "no buffer holds an invalid location");
  auto after = llvm::partition_point(
      buffers, [&](const auto &buffer) { return buffer->base <= loc.offset; });
  return *after[-1];
}

std::pair<const SourceBuffer *, size_t>
SourceManager::decompose(SourceLoc loc) const {
  const SourceBuffer *buffer = &bufferAt(loc);
  size_t offset = loc.offset - buffer->base;
  for (; buffer->parent; buffer = buffer->parent)
    offset = buffer->toParentOffset(offset);
  return {buffer, offset};
}

unsigned SourceManager::lineOf(SourceLoc loc) const {
  if (!loc)
    return 0;
  auto [buffer, offset] = decompose(loc);
  return buffer->isBinary ? 0 : buffer->lineOf(offset);
}

Place SourceManager::describe(SourceRange range) const {
  if (!range.begin)
    return {};
  auto [buffer, offset] = decompose(range.begin);
  size_t end = decompose({range.begin.offset + range.size}).second;
  return buffer->describe(offset, end > offset ? end - offset : 0);
}

std::optional<FileEdit> SourceManager::toFileEdit(SourceRange range,
                                                  StringRef text) const {
  if (!range.begin)
    return std::nullopt;
  const SourceBuffer *buffer = &bufferAt(range.begin);
  size_t offset = range.begin.offset - buffer->base;
  for (; buffer->parent; buffer = buffer->parent) {
    auto next = llvm::partition_point(
        buffer->shifts, [&](const auto &shift) { return shift.end <= offset; });
    if (next != buffer->shifts.end() && next->begin < offset + range.size)
      return std::nullopt;
    offset = buffer->toParentOffset(offset);
  }
  if (buffer->isBinary)
    return std::nullopt;
  return FileEdit{{offset, range.size, text.str()},
                  buffer->lineColumnOf(offset),
                  buffer->lineColumnOf(offset + range.size)};
}

std::string cfgc::absolutePath(StringRef path) {
  llvm::SmallString<128> absolute(path);
  fs::make_absolute(absolute);
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return absolute.str().str();
}
