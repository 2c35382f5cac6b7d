//===- Rewrite.cpp - Replacing people's source files ----------------------===//
#include "Output/Rewrite.h"
#include "Output/Staging.h"
#include "cfgc/Diff/UnifiedDiff.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::driver;
namespace fs = llvm::sys::fs;

namespace {
struct StagedFile {
  const Rewrite *rewrite;
  llvm::SmallString<128> target; ///< Behind any links.
  fs::file_status status;
  std::string temporary;
};
} // namespace

/// Writes \p text beside the target. Returns why that failed, if it did.
static std::string stage(StagedFile &file, StringRef text, Staging &staging) {
  std::error_code error = fs::real_path(file.rewrite->path, file.target);
  if (error || (error = fs::status(file.target, file.status)))
    return error.message();
  if (!fs::is_regular_file(file.status))
    return "it is not a regular file";
  // Renaming needs no permission on the file, so that is asked for here.
  if (!(file.status.permissions() & fs::all_write) ||
      !fs::can_write(file.target))
    return "it is read-only";
  do
    error = staging.addFile(file.temporary = temporaryNameFor(file.target),
                            text, file.status);
  while (error == std::errc::file_exists);
  return error ? error.message() : "";
}

static bool isUnchanged(const StagedFile &file) {
  auto now = llvm::MemoryBuffer::getFile(file.target, /*IsText=*/false,
                                         /*RequiresNullTerminator=*/false,
                                         /*IsVolatile=*/true);
  return now && (*now)->getBuffer() == file.rewrite->before;
}

bool driver::replaceFiles(ArrayRef<Rewrite> rewrites, DiagnosticEngine &diags) {
  auto fail = [&](const StagedFile &file, StringRef why) {
    diags.report(PresumedLoc{file.rewrite->path}, rule::Io,
                 "cannot write the file: {}", why);
    return false;
  };
  Staging staging;
  std::vector<StagedFile> files;
  for (const Rewrite &rewrite : rewrites)
    if (std::string why =
            stage(files.emplace_back(&rewrite), rewrite.after, staging);
        !why.empty())
      return fail(files.back(), why);
  for (const StagedFile &file : files)
    if (!isUnchanged(file))
      return fail(file, "it has changed since it was read");

  // From here on, a signal waits until every file is replaced.
  staging.stopIfSignalled();
  for (auto [index, file] : llvm::enumerate(files))
    if (std::error_code error = fs::rename(file.temporary, file.target)) {
      for (StagedFile &done : MutableArrayRef(files).take_front(index))
        if (!stage(done, done.rewrite->before, staging).empty() ||
            fs::rename(done.temporary, done.target))
          fail(done,
               "it keeps its new text, since the old one cannot be restored");
      return fail(file, error.message());
    }
  staging.keep();
  return true;
}

/// As git quotes a name that it could not otherwise read back.
static std::string quoteForPatch(const std::string &name) {
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(name);
  if (llvm::any_of(name, [](char byte) {
        return uint8_t(byte) < ' ' || byte == '"' || byte == '\\';
      }))
    return '"' + escaped + '"';
  return name + (name.find(' ') == std::string::npos ? "" : "\t");
}

std::string driver::formatPatch(const Rewrite &rewrite, FileSystem &files) {
  // A patch cannot go through a symbolic link.
  std::string real = realPath(files, rewrite.path);
  std::string name =
      real.empty() ? rewrite.path : relativePath(realPath(files, "."), real);
  return formatText("--- {}\n+++ {}\n", quoteForPatch("a/" + name),
                    quoteForPatch("b/" + name)) +
         diff::formatHunks(rewrite.before, rewrite.after);
}
