//===- SourceManager.cpp - The text that one compilation reads ------------===//
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/Limits.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace cfgc;

void cfgc::reportUnreadable(StringRef name, std::error_code error,
                            DiagnosticEngine &diags) {
  diags.report(PresumedLoc{name.str()}, rule::Io, "cannot read the file: {}",
               error == std::errc::device_or_resource_busy
                   ? "it changed while it was being read"
                   : error.message());
}

static StringRef displayName(StringRef path, StringRef name) {
  if (!name.empty())
    return name;
  return path == "-" ? StringRef(standardInputName) : path;
}

SourceBuffer *SourceManager::readFile(StringRef path, DiagnosticEngine &diags,
                                      bool mayMap, StringRef name) {
  name = displayName(path, name);
  auto fail = [&](std::error_code error) {
    reportUnreadable(name, error, diags);
    return nullptr;
  };

  auto file = files().openFileForRead(path);
  if (!file)
    return fail(file.getError());
  llvm::ErrorOr<llvm::vfs::Status> status = (*file)->status();
  if (!status)
    return fail(status.getError());
  if (!hasRoomFor(status->getSize(), name, diags))
    return nullptr;
  auto contents = (*file)->getBuffer(path, /*FileSize=*/-1,
                                     /*RequiresNullTerminator=*/false,
                                     /*IsVolatile=*/!mayMap);
  if (!contents)
    return fail(contents.getError());
  StringRef text = (*contents)->getBuffer();
  if (!hasRoomFor(text.size(), name, diags))
    return nullptr;

  if (path != "-")
    paths.push_back(path.str());
  if (!dynamic_cast<PaddedBuffer *>(contents->get()))
    return &addText(name, text);
  SourceBuffer &buffer = add(name, text);
  buffer.file.reset(static_cast<PaddedBuffer *>(contents->release()));
  return &buffer;
}

SourceBuffer &SourceManager::addUnread(StringRef path, StringRef name) {
  if (path != "-")
    paths.push_back(path.str());
  SourceBuffer &buffer = addText(displayName(path, name), "");
  buffer.unreadPath = path;
  return buffer;
}

bool SourceManager::hasRoomFor(size_t size, StringRef name,
                               DiagnosticEngine &diags) const {
  // The rest of the location space is reserved for addText, which cannot fail.
  constexpr size_t totalBytes = UINT32_MAX - limits::inputBytes / 2;
  if (size > limits::inputBytes)
    diags.report(PresumedLoc{name.str()}, rule::Limit,
                 "the input is larger than {} GiB", limits::inputBytes >> 30);
  else if (nextBase + size > totalBytes)
    diags.report(PresumedLoc{name.str()}, rule::Limit,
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
  nextBase += text.size() + 1; // The end has a location too.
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
  // Where the end of the parent was cut off, the copy ends at the cut.
  if (after == shifts.end() && !shifts.empty() && shifts.back().begin == size)
    --after;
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

PresumedLoc SourceManager::describe(SourceRange range) const {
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
