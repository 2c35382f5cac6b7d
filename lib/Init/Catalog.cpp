//===- Catalog.cpp - The messages of a tree, by their names and fields ----===//
#include "Catalog.h"
#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Schema/BuiltinFiles.h"
#include "cfgc/Schema/TypeIndex.h"

#include "llvm/ADT/SmallPtrSet.h"

using namespace cfgc;
using namespace cfgc::init;
namespace proto = syntax::proto;

unsigned init::commonDepth(StringRef left, StringRef right) {
  return std::count(left.begin(), llvm::mismatch(left, right).first, '/');
}

static std::string qualify(StringRef scope, StringRef name) {
  return (scope + (scope.empty() ? "" : ".") + name).str();
}

Catalog::Catalog(StringRef root, ArrayRef<std::string> paths,
                 FileSystem &fileSystem)
    : cache(&fileSystem) {
  std::vector<Declared> all;
  llvm::SmallPtrSet<schema::CachedFile *, 8> seen;
  auto add = [&](StringRef path, schema::CachedFile &file) {
    if (seen.insert(&file).second)
      all.push_back(declare(files.emplace_back(path.str(), cache.parse(file))));
  };
  for (StringRef path : paths)
    add(path, cache.read(joinPath(root, path)));
  for (const schema::BuiltinFile &file : schema::builtinFiles()) {
    add("", cache.addText(file.name, file.text));
    // A copy in the tree takes its place.
    for (const Type *message : all.back().messages)
      if (!definers.contains(message->fullName) &&
          message->fullName.starts_with("google.protobuf."))
        wellKnown.push_back(message);
  }
  for (const dialect::Dialect *dialect : dialect::allDialects())
    if (dialect->usesTextFormat())
      for (const dialect::BuiltinSchema &schema : dialect->schemas) {
        add("", cache.addText(schema.fileName, schema.text));
        byFullName[schema.rootMessage].back()->builtin = &schema;
      }
  for (const Declared &declared : all)
    addFields(declared);
}

Catalog::Declared Catalog::declare(const ProtoFile &file) {
  Declared declared{&file};
  auto add = [&](std::string fullName, proto::MessageIndex parent) {
    Type &type = types.emplace_back(
        std::move(fullName), &file,
        parent < 0 ? nullptr : declared.messages[parent], names);
    byFullName[type.fullName].push_back(&type);
    if (!file.path.empty())
      byLastPart[schema::lastPartOf(type.fullName)].push_back(&type);
    return &type;
  };
  for (auto [message, name] :
       llvm::zip_equal(file.tree.messages, schema::messageNamesOf(file.tree))) {
    declared.messages.push_back(add(name, message.parent));
    declared.messages.back()->isExtendable = message.isExtendable;
    if (!file.path.empty())
      definers[name].push_back(&file);
  }
  for (const proto::Enum &enumeration : file.tree.enums)
    add(qualify(enumeration.parent < 0
                    ? file.tree.package.text()
                    : declared.messages[enumeration.parent]->fullName,
                enumeration.name.text()),
        enumeration.parent)
        ->enumeration = &enumeration;
  return declared;
}

/// Of several types with the name, it takes the one in the nearest file.
Type *Catalog::resolve(StringRef name, StringRef scope,
                       const ProtoFile &user) const {
  if (name.consume_front("."))
    scope = "";
  auto found = byFullName.find(qualify(scope, name));
  while (found == byFullName.end() && !scope.empty()) {
    scope = scope.contains('.') ? scope.rsplit('.').first : "";
    found = byFullName.find(qualify(scope, name));
  }
  if (found == byFullName.end())
    return nullptr;
  return *std::ranges::max_element(found->second, {}, [&](const Type *type) {
    return std::tuple(type->file == &user, !type->file->path.empty(),
                      commonDepth(type->file->path, user.path));
  });
}

void Catalog::addFields(const Declared &declared) {
  const ProtoFile &file = *declared.file;
  for (const proto::Field &source : file.tree.fields) {
    Type *owner =
        source.parent < 0 ? nullptr : declared.messages[source.parent];
    StringRef scope =
        owner ? StringRef(owner->fullName) : file.tree.package.text();
    Type *type = valuesOfScalar(source.type.text())
                     ? nullptr
                     : resolve(source.type.text(), scope, file);
    std::string name = source.name.text().str();
    if (source.extendee) {
      definers[qualify(scope, name)].push_back(&file);
      name = "[" + qualify(scope, name) + "]";
      owner = resolve(source.extendee->text(), scope, file);
    } else if (source.options.features.messages ==
               proto::Features::Messages::Delimited) {
      name = schema::lastPartOf(source.type.text());
    }
    if (owner && source.label == proto::Field::Label::Required)
      owner->required.push_back(name);
    if (type && type != owner)
      type->isField = true;
    if (owner &&
        owner->fields.try_emplace(name, Type::Field{&source, type}).second &&
        (!owner->file->path.empty() || owner->builtin))
      byFieldName[name].push_back(owner);
  }
}

template <typename Map> static auto lookUp(const Map &map, StringRef key) {
  auto found = map.find(key);
  return found == map.end() ? decltype(ArrayRef(found->second))()
                            : ArrayRef(found->second);
}

ArrayRef<const Type *> Catalog::findByLastPart(StringRef name) const {
  return lookUp(byLastPart, schema::lastPartOf(name));
}

ArrayRef<const ProtoFile *> Catalog::findDefiners(StringRef fullName) const {
  return lookUp(definers, fullName);
}

/// Nothing in the tree speaks for these messages, and their fields have common
/// names, such as `name` and `value`. So only a large and exact fit counts.
std::vector<Fit> Catalog::findWellKnownFits(const Shape &shape) const {
  constexpr unsigned minMatched = 5;
  std::vector<Fit> fits;
  for (const Type *message : wellKnown)
    if (llvm::all_of(llvm::make_first_range(shape.fields), [&](StringRef name) {
          return message->fields.contains(name);
        }))
      if (Fit next = fit(shape, *message);
          next.isExact() && next.matched >= minMatched)
        fits.push_back(next);
  return fits;
}

std::vector<Fit> Catalog::findBestFits(const Shape &shape) const {
  // Only the messages that have the rarest of its fields can fit exactly, and
  // most of those that nearly fit have one of the next rarest.
  constexpr size_t maxFieldsTried = 3;
  std::vector<ArrayRef<const Type *>> owners;
  for (StringRef name : llvm::make_first_range(shape.fields))
    if (ArrayRef<const Type *> found = lookUp(byFieldName, name);
        !found.empty())
      owners.push_back(found);
  std::ranges::stable_sort(owners, {}, &ArrayRef<const Type *>::size);

  std::vector<Fit> best;
  llvm::SmallPtrSet<const Type *, 16> tried;
  for (ArrayRef<const Type *> messages :
       ArrayRef(owners).take_front(maxFieldsTried)) {
    for (const Type *message : messages) {
      if (!tried.insert(message).second)
        continue;
      Fit next = fit(shape, *message);
      if (!best.empty() && next.quality() > best[0].quality())
        best.clear();
      if (best.empty() || next.quality() == best[0].quality())
        best.push_back(next);
    }
    if (best[0].isExact())
      break;
  }
  if (best.empty() || !best[0].isExact())
    if (std::vector<Fit> fits = findWellKnownFits(shape); !fits.empty())
      return fits;
  return best;
}
