//===- GitRepository.cpp - The objects of one git repository --------------===//
#include "Git/GitRepository.h"
#include "cfgc/Basic/FileSystem.h"
#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::driver;

std::optional<GitRepository::Object> GitRepository::read(StringRef name) {
  if (name.contains('\n'))
    return std::nullopt;
  if (!reader)
    reader.emplace(root, ArrayRef<StringRef>{"cat-file", "--batch"});
  auto fail = [&] {
    failure = reader->finish();
    reader.reset();
    return std::nullopt;
  };

  // The answer is `ID TYPE SIZE` and the contents, or else `NAME missing`.
  std::optional<std::string> header;
  if (!reader->write((name + "\n").str()) ||
      !(header = reader->readUntil('\n')))
    return fail();
  Object object{StringRef(*header).split(' ').first.str()};
  if (StringRef(*header).rsplit(' ').second.getAsInteger(10, object.size))
    return std::nullopt;
  if (object.size > limits::inputBytes) {
    reader.reset();
    return object;
  }
  object.bytes.resize(object.size);
  if (!reader->read({object.bytes.data(), object.size}) ||
      !reader->readUntil('\n'))
    return fail();
  return object;
}

static GitRepository::TreeEntry::Kind kindOfMode(StringRef octal) {
  using enum GitRepository::TreeEntry::Kind;
  return octal.ltrim('0') == "40000" ? Tree
         : octal == "120000"         ? Link
         : octal == "160000"         ? Submodule
                                     : File;
}

std::optional<std::vector<GitRepository::TreeEntry>>
GitRepository::readTree(StringRef id) {
  std::optional<Object> tree = read((id + "^{tree}").str());
  if (!tree || tree->bytes.size() != tree->size)
    return std::nullopt;
  // An entry is its mode, a space, its name, a NUL and its id in binary.
  size_t idBytes = tree->id.size() / 2;
  std::vector<TreeEntry> entries;
  for (StringRef rest = tree->bytes; !rest.empty();) {
    auto [head, tail] = rest.split('\0');
    auto [mode, name] = head.split(' ');
    if (name.empty() || tail.size() < idBytes)
      return std::nullopt;
    entries.push_back(
        {name.str(), kindOfMode(mode),
         llvm::toHex(tail.take_front(idBytes), /*LowerCase=*/true)});
    rest = tail.drop_front(idBytes);
  }
  return entries;
}

std::optional<std::vector<std::string>>
GitRepository::listFiles(ArrayRef<StringRef> options) {
  SmallVector<StringRef> arguments = {"--literal-pathspecs", "ls-files", "-z"};
  llvm::append_range(arguments, options);
  GitProcess git(root, arguments);
  std::vector<std::string> lines;
  while (std::optional<std::string> line = git.readUntil('\0'))
    lines.push_back(std::move(*line));
  if (failure = git.finish(); !failure.empty())
    return std::nullopt;
  return lines;
}

std::optional<std::vector<std::string>> GitRepository::listIgnored() {
  auto paths =
      listFiles({"--others", "--ignored", "--exclude-standard", "--directory"});
  if (paths)
    for (std::string &path : *paths)
      path = joinPath(root.path, StringRef(path).rtrim('/'));
  return paths;
}

bool GitRepository::hasSubmoduleAt(StringRef path, StringRef id) {
  auto lines = listFiles({"--stage", "--", path});
  return lines && lines->size() == 1 &&
         lines->front().starts_with(("160000 " + id + " ").str());
}
