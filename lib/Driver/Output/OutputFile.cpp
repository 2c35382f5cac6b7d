//===- OutputFile.cpp - Writing a result whole or not at all --------------===//
// This calls the system directly. LLVM's file streams make several more calls a
// file, which shows when there are thousands of small ones.
#include "Output/OutputFile.h"
#include "TemporaryFile.h"
#include "cfgc/Basic/Host.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <climits>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace cfgc;
using namespace cfgc::driver;

/// Why writing failed, in words; empty if it did not.
using Failure = std::string;

static Failure lastFailure() { return llvm::sys::StrError(); }

static Failure writeAll(int file, StringRef bytes) {
  while (!bytes.empty()) {
    ssize_t count = write(file, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes = bytes.drop_front(count);
    } else if (errno == EAGAIN) { // The caller handed over a non-blocking pipe.
      pollfd request{file, POLLOUT};
      poll(&request, 1, -1);
    } else if (errno != EINTR) {
      return lastFailure();
    }
  }
  return {};
}

namespace {
/// Hands what is printed to a function, until that fails.
class ChunkStream final : public raw_ostream {
public:
  using Sink = function_ref<Failure(StringRef)>;

  static Failure run(Printer print, Sink sink) {
    ChunkStream stream(sink);
    print(stream);
    stream.flush();
    return std::move(stream.failure);
  }

private:
  explicit ChunkStream(Sink sink) : sink(sink) {
    SetBuffer(buffer, sizeof buffer);
  }

  void write_impl(const char *bytes, size_t size) override {
    position += size;
    if (failure.empty())
      failure = sink({bytes, size});
  }
  uint64_t current_pos() const override { return position; }

  Sink sink;
  Failure failure;
  uint64_t position = 0;
  char buffer[16 << 10];
};

/// Replaces a regular file. Nothing is written until the new bytes depart from
/// the old ones.
class FileReplacer {
public:
  /// \p old is null if there is no file yet.
  FileReplacer(const std::string &path, struct stat *old, bool mayLink)
      : path(path), old(old), mayLink(mayLink) {
    // Another run may have replaced the file since it was looked at.
    if (old && (oldFile = open(path.c_str(), O_RDONLY | O_CLOEXEC)) >= 0)
      fstat(oldFile, old);
  }
  FileReplacer(const FileReplacer &) = delete;
  ~FileReplacer() {
    if (oldFile >= 0)
      close(oldFile);
  }

  Failure append(StringRef bytes);
  Failure finish();

private:
  bool isWriting() const { return temporary.descriptor() >= 0; }
  StringRef readOld(off_t offset, size_t size);
  bool skipIfSame(StringRef bytes);
  Failure startWriting();
  Failure copySameBytes();

  const std::string &path;
  const struct stat *old;
  bool mayLink; ///< Whether a new file may be written without a name.
  int oldFile = -1;
  off_t sameBytes = 0;
  TemporaryFile temporary;
  char oldBytes[64 << 10];
};
} // namespace

/// Up to \p size bytes; none at the end or if the file cannot be read.
StringRef FileReplacer::readOld(off_t offset, size_t size) {
  ssize_t count =
      pread(oldFile, oldBytes, std::min(size, sizeof oldBytes), offset);
  return {oldBytes, size_t(std::max<ssize_t>(count, 0))};
}

bool FileReplacer::skipIfSame(StringRef bytes) {
  off_t end = sameBytes + off_t(bytes.size());
  if (oldFile < 0 || end > old->st_size)
    return false;
  while (!bytes.empty()) {
    StringRef piece = readOld(end - off_t(bytes.size()), bytes.size());
    if (piece.empty() || !bytes.consume_front(piece))
      return false;
  }
  sameBytes = end;
  return true;
}

Failure FileReplacer::startWriting() {
  // Renaming needs no permission on the file, so that is asked for here.
  if (old && (!(old->st_mode & 0222) ||
              (access(path.c_str(), W_OK) != 0 && errno != ETXTBSY)))
    return "it is read-only";
  if (mayLink && temporary.createUnnamed(path))
    return {};
  if (std::error_code error = temporary.create(path, old ? 0600 : 0666))
    return (old ? "cannot create a file in its directory: " : "") +
           error.message();
  if (!old)
    return {};
  // Only root may give a file away, and some file systems have no modes.
  if (fchown(temporary.descriptor(), old->st_uid, old->st_gid) != 0)
    std::ignore = fchown(temporary.descriptor(), uid_t(-1), old->st_gid);
  fchmod(temporary.descriptor(), old->st_mode & 0777);
  return sameBytes ? copySameBytes() : Failure();
}

Failure FileReplacer::copySameBytes() {
  off_t copied = 0;
  while (copied != sameBytes) {
    temporary.stopIfSignalled();
    StringRef piece = readOld(copied, sameBytes - copied);
    if (piece.empty())
      break;
    if (Failure failure = writeAll(temporary.descriptor(), piece);
        !failure.empty())
      return failure;
    copied += off_t(piece.size());
  }
  // Another cfgc renames, which leaves the open file alone; others may not.
  struct stat now = {};
  if (copied != sameBytes || fstat(oldFile, &now) != 0 ||
      now.st_size != old->st_size ||
      host::modificationTime(now).tv_sec !=
          host::modificationTime(*old).tv_sec ||
      host::modificationTime(now).tv_nsec !=
          host::modificationTime(*old).tv_nsec)
    return "another program is writing it";
  return {};
}

Failure FileReplacer::append(StringRef bytes) {
  if (!isWriting()) {
    if (skipIfSame(bytes))
      return {};
    if (Failure failure = startWriting(); !failure.empty())
      return failure;
  }
  temporary.stopIfSignalled();
  return writeAll(temporary.descriptor(), bytes);
}

Failure FileReplacer::finish() {
  if (!isWriting()) {
    if (old && sameBytes == old->st_size)
      return {};
    if (Failure failure = startWriting(); !failure.empty())
      return failure;
  }
  std::error_code error = temporary.renameTo(path);
  return error ? error.message() : Failure();
}

static Failure replaceFile(const std::string &path, struct stat *old,
                           Printer print) {
  auto attempt = [&](bool mayLink) {
    FileReplacer file(path, old, mayLink);
    Failure failure = ChunkStream::run(
        print, [&](StringRef bytes) { return file.append(bytes); });
    return failure.empty() ? file.finish() : failure;
  };
  // A file system may have unnamed files and yet no links.
  if (!old && attempt(/*mayLink=*/true).empty())
    return {};
  return attempt(/*mayLink=*/false);
}

static Failure writeDescriptor(int file, Printer print) {
  return ChunkStream::run(
      print, [&](StringRef bytes) { return writeAll(file, bytes); });
}

/// For what cannot be replaced, such as a device or a FIFO.
static Failure writeInPlace(const std::string &path, Printer print) {
  int file = open(path.c_str(), O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC);
  if (file < 0)
    return lastFailure();
  Failure failure = writeDescriptor(file, print);
  return close(file) != 0 && failure.empty() ? lastFailure() : failure;
}

/// The open descriptor that \p path stands for. `/dev/stdout` is a link to one
/// of these, and must not be opened anew when the shell appends to a file.
static std::optional<int> descriptorNamedBy(StringRef path) {
  int file = 0;
  if ((path.consume_front("/dev/fd/") ||
       path.consume_front("/proc/self/fd/")) &&
      !path.getAsInteger(10, file))
    return file;
  return std::nullopt;
}

/// Sets \p path, a symbolic link, to what that names, even if it is missing.
static bool followLink(std::string &path) {
  char target[PATH_MAX];
  ssize_t size = readlink(path.c_str(), target, sizeof target);
  if (size <= 0)
    return false;
  path.resize(target[0] == '/' ? 0 : path.rfind('/') + 1);
  path.append(target, size);
  return true;
}

static Failure writePath(std::string path, Printer print) {
  constexpr unsigned maxLinks = 40;
  for (unsigned links = 0; links <= maxLinks; ++links) {
    if (std::optional<int> file = descriptorNamedBy(path))
      return writeDescriptor(*file, print);
    struct stat status = {};
    if (lstat(path.c_str(), &status) != 0)
      return errno == ENOENT ? replaceFile(path, nullptr, print)
                             : lastFailure();
    if (S_ISREG(status.st_mode))
      return replaceFile(path, &status, print);
    // A link to another process's descriptor holds no path.
    if (!S_ISLNK(status.st_mode) || path.starts_with("/proc/"))
      return writeInPlace(path, print);
    if (!followLink(path))
      return lastFailure();
  }
  return llvm::sys::StrError(ELOOP);
}

bool driver::writeOutput(StringRef path, Printer print,
                         DiagnosticEngine &diags) {
  bool isStandardOutput = path == "-";
  Failure failure = isStandardOutput ? writeDescriptor(STDOUT_FILENO, print)
                                     : writePath(path.str(), print);
  if (failure.empty())
    return true;
  if (isStandardOutput)
    diags.report({}, rule::Io, "cannot write to standard output: {}", failure);
  else
    diags.report(PresumedLoc{path.str()}, rule::Io, "cannot write the file: {}",
                 failure);
  return false;
}
