//===- FileWindow.cpp - Reading small pieces of a large file --------------===//
#include "cfgc/Basic/FileWindow.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/SourceManager.h"

using namespace cfgc;

std::optional<FileWindow>
FileWindow::open(StringRef path, DiagnosticEngine &diags, StringRef name) {
  FileWindow window;
  window.fileName = name.empty() ? path : name;
  auto fail = [&](std::error_code error) {
    reportUnreadable(window.fileName, error, diags);
    return std::nullopt;
  };

  auto file = diags.sources().files().openFileForRead(path);
  if (!file)
    return fail(file.getError());
  window.file = std::move(*file);
  llvm::ErrorOr<llvm::vfs::Status> status = window.file->status();
  if (!status)
    return fail(status.getError());
  window.fileSize = status->getSize();
  if (status->isRegularFile() &&
      dynamic_cast<SeekableFile *>(window.file.get()))
    return window;

  auto whole = window.file->getBuffer(path, /*FileSize=*/-1,
                                      /*RequiresNullTerminator=*/false);
  if (!whole)
    return fail(whole.getError());
  window.whole = std::move(*whole);
  window.held = window.whole->getBuffer();
  window.fileSize = window.held.size();
  if (status->isRegularFile() || window.fileSize <= limits::inputBytes)
    return window;
  diags.report(PresumedLoc{window.fileName}, rule::Limit,
               "the input is larger than {} GiB, so it must be a regular file",
               limits::inputBytes >> 30);
  return std::nullopt;
}

void FileWindow::moveTo(uint64_t offset, size_t count) {
  if (whole)
    return;
  constexpr size_t leastRead = 4096;
  size_t wanted = std::min<uint64_t>(std::max(count, leastRead),
                                     fileSize - std::min(offset, fileSize));
  storage.resize(std::max(storage.size(), wanted));
  size_t filled = 0;
  while (filled != wanted && !failure) {
    llvm::ErrorOr<size_t> added = static_cast<SeekableFile &>(*file).readAt(
        offset + filled, {storage.data() + filled, wanted - filled});
    if (!added)
      failure = added.getError();
    else if (*added == 0)
      failure = std::make_error_code(std::errc::device_or_resource_busy);
    else
      filled += *added;
  }
  start = offset;
  held = {storage.data(), filled};
}

bool FileWindow::reportFailure(DiagnosticEngine &diags) const {
  if (failure)
    reportUnreadable(fileName, failure, diags);
  return bool(failure);
}
