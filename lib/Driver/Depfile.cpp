//===- Depfile.cpp - Make-style lists of the files read -------------------===//
#include "Depfile.h"

#include "llvm/ADT/SetVector.h"

using namespace cfgc;
using namespace cfgc::driver;

/// What in \p path has no escape that both Make and Ninja read, if anything.
/// Make would run the text after `;` or `!=` as a command.
static StringRef findUnspellable(StringRef path) {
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
  auto append = [&](StringRef path) {
    StringRef obstacle = findUnspellable(path);
    if (obstacle.empty())
      appendEscaped(path, text);
    else
      diags.report({}, rule::Io,
                   "a depfile cannot name '{}', because the path has {}", path,
                   obstacle);
    return obstacle.empty();
  };

  for (const Dependencies &dependencies : rules) {
    if (!append(dependencies.target))
      return std::nullopt;
    text += ':';
    auto files = llvm::SetVector<StringRef>(dependencies.files.begin(),
                                            dependencies.files.end())
                     .takeVector();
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
  return text;
}
