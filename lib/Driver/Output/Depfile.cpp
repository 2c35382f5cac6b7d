//===- Depfile.cpp - Make-style lists of the files read -------------------===//
#include "Depfile.h"

#include "llvm/ADT/SetVector.h"

#include <glob.h>

using namespace cfgc;
using namespace cfgc::driver;

/// Whether Make, which takes \p path for a pattern, would watch another file.
static bool matchesOtherFile(StringRef path) {
  if (path.find_first_of("*?[") == StringRef::npos)
    return false;
  glob_t found{};
  bool isMisread =
      glob(path.str().c_str(), 0, nullptr, &found) == 0 &&
      !llvm::is_contained(ArrayRef(found.gl_pathv, found.gl_pathc), path);
  globfree(&found);
  return isMisread;
}

/// What in \p path has no escape that both Make and Ninja read, if anything.
/// Make would run the text after `;` or `!=` as a command.
static StringRef findUnspellable(StringRef path) {
  if (matchesOtherFile(path))
    return "wildcards that match another file";
  if (llvm::any_of(path, [](char byte) { return uint8_t(byte) < ' '; }))
    return "a line break or other control character";
  if (path.ends_with("\\"))
    return "a backslash at its end";
  for (StringRef quoted : {"';'", "'|'", "'!='"})
    if (path.contains(quoted.trim('\'')))
      return quoted;
  return "";
}

static void appendEscaped(StringRef path, std::string &text) {
  size_t backslashes = 0;
  for (char byte : path) {
    // Backslashes are special only in a run that ends in an escape.
    if (byte == ' ' || byte == '#' || byte == ':')
      text.append(backslashes + 1, '\\');
    else if (byte == '$')
      text += '$';
    backslashes = byte == '\\' ? backslashes + 1 : 0;
    text += byte;
  }
}

std::optional<std::string> driver::formatDepfile(ArrayRef<Dependencies> rules,
                                                 DiagnosticEngine &diags) {
  std::string text;
  llvm::DenseSet<StringRef> named;
  llvm::SetVector<StringRef> indirect;
  auto append = [&](StringRef path) {
    StringRef obstacle = findUnspellable(path);
    if (obstacle.empty())
      appendEscaped(path, text);
    else
      diags.report({}, rule::Io,
                   "a depfile cannot name '{}', because the path has {}", path,
                   obstacle);
    if (size_t at = path.find_first_of("*<>^`");
        at != StringRef::npos && !named.contains(path))
      diags.report(
          {}, rule::DepfilePath,
          "Ninja cannot read the '{}' of '{}' in a depfile, so it will "
          "run the command in every build",
          path[at], path);
    named.insert(path);
    return obstacle.empty();
  };

  for (const Dependencies &dependencies : rules) {
    if (!append(dependencies.target))
      return std::nullopt;
    text += ':';
    auto files = llvm::SetVector<StringRef>(dependencies.files.begin(),
                                            dependencies.files.end())
                     .takeVector();
    if (!files.empty())
      indirect.insert(files.begin() + 1, files.end());
    // Make takes a line for an assignment if its first file has `=`.
    std::stable_partition(files.begin(), files.end(),
                          [](StringRef file) { return !file.contains('='); });
    for (StringRef file : files) {
      text += ' ';
      if (!append(file))
        return std::nullopt;
    }
    text += '\n';
  }
  // As with `gcc -MP`, an empty rule lets Make go on once a file is deleted.
  for (StringRef file : indirect)
    if (file.find_first_of("=%") == StringRef::npos) {
      appendEscaped(file, text);
      text += ":\n";
    }
  return text;
}
