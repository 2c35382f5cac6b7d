//===- Catalog.h - The messages of a tree, and how files fit them ---------===//
#pragma once

#include "Shape.h"
#include "cfgc/Dialect/Language.h"
#include "cfgc/Schema/FileCache.h"
#include "cfgc/Schema/TypeIndex.h"

#include "llvm/Support/Allocator.h"

namespace cfgc::init {

struct ProtoFile {
  std::string path; ///< Empty if it is built in.
  const syntax::proto::File &tree;
};

/// Its entries lie together, and are freed at once.
template <typename T>
using NameMap = llvm::StringMap<T, llvm::BumpPtrAllocator &>;

/// A message or an enum.
struct Type {
  struct Field {
    const syntax::proto::Field *source;
    const Type *type =
        nullptr; ///< Null for a scalar, or a type that is unknown.
  };

  Type(std::string fullName, const ProtoFile *file, const Type *parent,
       llvm::BumpPtrAllocator &names)
      : fullName(std::move(fullName)), file(file), parent(parent),
        fields(names) {}

  /// Whether \p name is its full name, or some last parts of that.
  bool isNamed(StringRef name) const {
    return schema::endsInParts(fullName, name);
  }

  std::string fullName;
  const ProtoFile *file;
  const Type *parent;
  NameMap<Field> fields;
  const syntax::proto::Enum *enumeration = nullptr;
  std::vector<std::string> required;
  const dialect::BuiltinSchema *builtin =
      nullptr; ///< If it is the root of one.
  bool isExtendable = false;
  bool isField = false; ///< Whether another message has a field of this type.
};

/// How many paths of a shape a message explains.
struct Fit {
  /// What is compared among messages.
  int quality() const {
    return int(matched) - 2 * int(typos) - 4 * int(misses);
  }
  bool isExact() const { return typos + misses == 0; }
  /// The part of the paths that speak for the message.
  double share() const {
    return double(matched + typos) / std::max(1U, matched + typos + misses);
  }

  const Type *type;
  unsigned matched = 0;
  unsigned typos = 0; ///< Those with a near name, or a value of the wrong kind.
  unsigned misses = 0;
  unsigned missingRequired = 0;
  bool hasBarePlaceholders = false; ///< Such as `MAX_BATCH` for a number.
};

/// It resolves names without regard to imports, and lets a field of an unknown
/// type hold any value. So it needs no import directories, no file stops it,
/// and its time is linear where linking each file's imports would not be.
class Catalog {
public:
  Catalog(StringRef root, ArrayRef<std::string> paths, FileSystem &files);

  /// The types with the last part of \p name.
  ArrayRef<const Type *> findByLastPart(StringRef name) const;

  /// \p schema is that of a dialect without a language of its own.
  const Type &findBuiltin(const dialect::BuiltinSchema &schema) const {
    return *byFullName.at(schema.rootMessage).back();
  }

  /// The files that define the message or extension \p fullName.
  ArrayRef<const ProtoFile *> findDefiners(StringRef fullName) const;

  /// The messages that fit \p shape best, with the same quality.
  std::vector<Fit> findBestFits(const Shape &shape) const;

  std::deque<ProtoFile> files;

private:
  struct Declared {
    const ProtoFile *file;
    std::vector<Type *> messages;
  };

  Declared declare(const ProtoFile &file);
  Type *resolve(StringRef name, StringRef scope, const ProtoFile &user) const;
  void addFields(const Declared &declared);
  std::vector<Fit> findWellKnownFits(const Shape &shape) const;

  schema::FileCache cache;
  llvm::BumpPtrAllocator names;
  std::deque<Type> types;
  std::vector<const Type *> wellKnown; ///< The messages of the built-in files.
  NameMap<SmallVector<Type *, 1>> byFullName{names};
  NameMap<SmallVector<const Type *, 1>> byLastPart{names}, byFieldName{names};
  NameMap<SmallVector<const ProtoFile *, 1>> definers{names};
};

Fit fit(const Shape &shape, const Type &message);

/// The Shape::Value bits that a field of the scalar \p type takes, or 0 if the
/// type is not a scalar.
uint8_t valuesOfScalar(StringRef type);

/// How many directories two paths have in common at their start.
unsigned commonDepth(StringRef left, StringRef right);

} // namespace cfgc::init
