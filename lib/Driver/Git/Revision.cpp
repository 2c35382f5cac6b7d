//===- Revision.cpp - The disk as it would be with a revision checked out -===//
#include "Git/Revision.h"
#include "DiskFileSystem.h"
#include "cfgc/Basic/FileSystem.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using namespace cfgc;
using namespace cfgc::driver;
using llvm::ErrorOr;
using llvm::sys::fs::file_type;
using llvm::sys::path::filename;
using llvm::sys::path::parent_path;
namespace vfs = llvm::vfs;

namespace {
class Blob final : public vfs::File {
public:
  Blob(vfs::Status description, std::string bytes)
      : description(std::move(description)), bytes(std::move(bytes)) {}

  ErrorOr<vfs::Status> status() override { return description; }
  ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &, int64_t, bool, bool) override {
    if (bytes.size() != description.getSize())
      return std::errc::file_too_large;
    return llvm::MemoryBuffer::getMemBufferCopy(bytes);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status description;
  std::string bytes;
};

struct ListedEntries final : vfs::detail::DirIterImpl {
  std::error_code increment() override {
    CurrentEntry = rest.empty() ? vfs::directory_entry() : rest.pop_back_val();
    return {};
  }

  SmallVector<vfs::directory_entry, 0> rest;
};
} // namespace

Revision::Revision(StringRef name)
    : ProxyFileSystem(llvm::makeIntrusiveRefCnt<DiskFileSystem>()), name(name) {
  workingDirectory = realPath(getUnderlyingFS(), ".");
}

std::unique_ptr<Revision> Revision::open(StringRef name,
                                         DiagnosticEngine &diags) {
  auto fail = [&](StringRef why) {
    diags.report({}, rule::Io, "cannot read the revision '{}': {}", name, why);
    return nullptr;
  };
  GitProcess git({"."}, {"rev-parse", "--show-cdup"});
  std::optional<std::string> wayUp = git.readUntil('\n');
  if (std::string failure = git.finish(); !failure.empty())
    return fail(failure);
  if (!wayUp)
    return fail("the working directory is in no work tree");

  std::unique_ptr<Revision> revision(new Revision(name));
  revision->top = realPath(revision->getUnderlyingFS(), *wayUp);
  GitRepository &repository =
      revision->repositories.emplace_back(GitDirectory{revision->top});
  std::optional<GitRepository::Object> object = repository.read(name);
  revision->root = {Node::Tree, object ? object->id : "", &repository};
  if (object && revision->load(revision->root, revision->top) &&
      revision->addIgnored(repository))
    return revision;
  return fail(repository.failure.empty() ? "git knows no such commit"
                                         : repository.failure);
}

bool Revision::addIgnored(GitRepository &repository) {
  std::optional<std::vector<std::string>> paths = repository.listIgnored();
  if (paths)
    for (StringRef path : *paths)
      ignored[parent_path(path)].insert(filename(path));
  return paths.has_value();
}

bool Revision::hasIgnoredAncestor(StringRef absolute) const {
  for (; absolute.size() > top.size(); absolute = parent_path(absolute))
    if (auto names = ignored.find(parent_path(absolute));
        names != ignored.end() && names->second.contains(filename(absolute)))
      return true;
  return false;
}

bool Revision::load(Node &directory, StringRef path) {
  if (directory.isLoaded)
    return true;
  if (directory.kind == Node::Submodule) {
    // One that is not checked out is empty on both sides, but only if it has
    // not moved is there nothing to compare.
    if (!getUnderlyingFS().exists(joinPath(path, ".git")))
      return directory.isLoaded =
                 directory.repository->hasSubmoduleAt(path, directory.id);
    GitRepository &inner = repositories.emplace_back(
        GitDirectory{path.str(), /*isSubmodule=*/true});
    if (!addIgnored(inner))
      return false;
    directory = {Node::Tree, directory.id, &inner};
  }
  auto entries = directory.repository->readTree(directory.id);
  if (entries)
    for (const GitRepository::TreeEntry &entry : *entries)
      directory.children[entry.name] = {entry.kind, entry.id,
                                        directory.repository};
  return directory.isLoaded = entries.has_value();
}

namespace {
/// No errno says that git lacks an object.
class MissingObject final : public std::error_category {
public:
  static std::error_code code() {
    static const MissingObject category;
    return {1, category};
  }

  const char *name() const noexcept override { return "git"; }
  std::string message(int) const override {
    return "git does not have it; fetch the revision, or check the submodule "
           "out";
  }
};
} // namespace

/// Gives null if it is the disk's to say.
ErrorOr<Revision::Node *> Revision::findChild(const Target &directory,
                                              StringRef child) {
  Node *node = directory.node;
  if (!node)
    return joinPath(directory.path, child) == top ? &root : nullptr;
  if (!node->isDirectory())
    return std::errc::not_a_directory;
  if (!load(*node, directory.path))
    return MissingObject::code();
  if (auto found = node->children.find(child); found != node->children.end())
    return &found->second;
  // `.git` marks the top of a checkout for the search for schemas.
  if (child == ".git" || hasIgnoredAncestor(joinPath(directory.path, child)))
    return nullptr;
  return std::errc::no_such_file_or_directory;
}

/// Gives the empty string for what is not a link.
ErrorOr<std::string> Revision::readLink(const Target &target) {
  if (std::error_code isNoLink; !target.node)
    return std::filesystem::read_symlink(target.path, isNoLink).string();
  if (target.node->kind != Node::Link)
    return std::string();
  if (auto blob = target.node->repository->read(target.node->id))
    return std::move(blob->bytes);
  return MissingObject::code();
}

/// Follows \p path name by name, since a link may lead into the work tree or
/// out of it.
ErrorOr<Revision::Target> Revision::resolve(StringRef path) {
  // The revision may lack the working directory, and still have its parents.
  StringRef start = path.starts_with("/") ? "" : StringRef(workingDirectory);
  for (; !start.empty() && path.split('/').first == "..";
       path = path.split('/').second)
    start = parent_path(start);

  constexpr unsigned maxLinks = 40; // As in Linux.
  unsigned links = 0;
  SmallVector<Target, 16> trail = {{"/", top == "/" ? &root : nullptr}};
  for (std::string rest = (start + "/" + path).str(); !rest.empty();) {
    std::string child = StringRef(rest).split('/').first.str();
    rest.erase(0, child.size() + 1);
    if (child == ".." && trail.size() > 1)
      trail.pop_back();
    if (child.empty() || child == "." || child == "..")
      continue;

    ErrorOr<Node *> node = findChild(trail.back(), child);
    if (!node)
      return node.getError();
    Target next{joinPath(trail.back().path, child), *node};
    // The way to the work tree is known to have no links.
    ErrorOr<std::string> link =
        top.starts_with(next.path + "/") ? std::string() : readLink(next);
    if (!link)
      return link.getError();
    if (link->empty())
      trail.push_back(std::move(next));
    else if (++links > maxLinks)
      return std::errc::too_many_symbolic_link_levels;
    else
      rest = joinPath(*link, rest);
    if (link->starts_with('/'))
      trail.truncate(1);
  }
  return trail.pop_back_val();
}

bool Revision::isIgnored(StringRef path) {
  std::lock_guard lock(mutex);
  if (!hasIgnoredAncestor(absolutePath(*this, path)))
    return false;
  ErrorOr<Target> target = resolve(path);
  return !target || !target->node;
}

std::string Revision::describe(StringRef path) {
  std::lock_guard lock(mutex);
  if (ErrorOr<Target> target = resolve(path); target && !target->node)
    return path.str();
  return name + ":" + relativePath(top, absolutePath(*this, path));
}

static vfs::Status makeStatus(const llvm::Twine &path, const void *identity,
                              bool isDirectory, size_t size) {
  constexpr uint64_t noDevice = UINT64_MAX;
  return {path,
          {noDevice, reinterpret_cast<uintptr_t>(identity)},
          /*MTime=*/{},
          /*User=*/0,
          /*Group=*/0,
          size,
          isDirectory ? file_type::directory_file : file_type::regular_file,
          llvm::sys::fs::all_read};
}

/// Only a file that is open knows its size, which spares a request to git.
ErrorOr<vfs::Status> Revision::status(const llvm::Twine &path) {
  std::lock_guard lock(mutex);
  ErrorOr<Target> target = resolve(path.str());
  if (!target)
    return target.getError();
  if (!target->node)
    return ProxyFileSystem::status(target->path);
  return makeStatus(path, target->node, target->node->isDirectory(), 0);
}

ErrorOr<std::unique_ptr<vfs::File>>
Revision::openFileForRead(const llvm::Twine &path) {
  std::lock_guard lock(mutex);
  ErrorOr<Target> target = resolve(path.str());
  if (!target)
    return target.getError();
  const Node *node = target->node;
  if (!node)
    return ProxyFileSystem::openFileForRead(target->path);
  if (node->isDirectory())
    return std::errc::is_a_directory;
  std::optional<GitRepository::Object> blob = node->repository->read(node->id);
  if (!blob)
    return MissingObject::code();
  return std::make_unique<Blob>(
      makeStatus(path, node, /*isDirectory=*/false, blob->size),
      std::move(blob->bytes));
}

vfs::directory_iterator Revision::dir_begin(const llvm::Twine &path,
                                            std::error_code &error) {
  std::lock_guard lock(mutex);
  std::string directory = path.str();
  ErrorOr<Target> target = resolve(directory);
  error = target.getError();
  if (error)
    return {};
  Node *node = target->node;
  if (!node)
    return ProxyFileSystem::dir_begin(target->path, error);
  if (!node->isDirectory() || !load(*node, target->path)) {
    error = node->isDirectory() ? MissingObject::code()
                                : make_error_code(std::errc::not_a_directory);
    return {};
  }

  auto entries = std::make_shared<ListedEntries>();
  auto add = [&](StringRef child, file_type type) {
    entries->rest.emplace_back(joinPath(directory, child), type);
  };
  for (const auto &[child, inner] : node->children)
    add(child, inner.isDirectory()        ? file_type::directory_file
               : inner.kind == Node::Link ? file_type::symlink_file
                                          : file_type::regular_file);
  for (StringRef child : ignored[target->path].keys())
    if (!node->children.contains(child))
      add(child, llvm::sys::fs::get_file_type(joinPath(target->path, child),
                                              /*Follow=*/false));
  error = entries->increment();
  return {entries};
}

std::error_code Revision::getRealPath(const llvm::Twine &path,
                                      SmallVectorImpl<char> &real) {
  std::lock_guard lock(mutex);
  ErrorOr<Target> target = resolve(path.str());
  if (!target)
    return target.getError();
  if (!target->node)
    return ProxyFileSystem::getRealPath(target->path, real);
  real.assign(target->path.begin(), target->path.end());
  return {};
}
