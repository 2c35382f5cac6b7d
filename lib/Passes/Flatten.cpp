//===- Flatten.cpp - Turning nested messages into one level of keys -------===//
#include "cfgc/Passes/Pairing.h"
#include "cfgc/Passes/PathStack.h"

#include "KeptKeys.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/IR/Text.h"
#include "cfgc/Passes/Passes.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Allocator.h"

using namespace cfgc;
using namespace cfgc::passes;

/// Escapes what would make a full key split differently.
static void appendEscaped(StringRef part, SmallVectorImpl<char> &key) {
  for (auto [at, c] : llvm::enumerate(part)) {
    if (c == '%')
      llvm::append_range(key, StringRef("%25"));
    else if (c == '_' && (at == 0 || at + 1 == part.size() ||
                          part[at - 1] == '_' || part[at + 1] == '_'))
      llvm::append_range(key, StringRef("%5F"));
    else
      key.push_back(c);
  }
}

namespace {
/// A member or an element of the canonical JSON.
struct Node {
  Node(ir::Value value, PathStack::Step step) : value(value), step(step) {}
  Node(ir::Values list, PathStack::Step step) : list(list), step(step) {}

  bool isList() const { return list.field(); }
  SourceLoc loc() const { return isList() ? list.loc() : value.loc(); }
  /// Whether it is a message, or a list or map of what has keys of its own.
  bool isStructured() const {
    return passes::isStructured(*(isList() ? list.field() : value.field()));
  }
  bool isEmpty() const {
    if (isList())
      return list.empty();
    return isStructured() &&
           llvm::none_of(value.asMessage().fields(),
                         [](ir::Values values) { return values.isPresent(); });
  }

  ir::Value value;
  ir::Values list; ///< In place of `value`, for a whole list or map.
  PathStack::Step step;
};

class Flattener {
public:
  Flattener(const FlattenOptions &options, const sema::Context &context);

  ir::Datum flatten(const ir::Datum &datum);

private:
  /// The latest value that has some last key.
  struct Entry {
    StringRef key;
    Node node;
    const PathStack *parent;
  };

  void pushFields(ir::Message message);
  void pushChildren(const Node &node);
  ir::Object makeObject(PathStack start);
  void addWithFullKeys(size_t first, llvm::SmallString<128> &prefix,
                       ir::Object &object);
  void collectWithLastKeys(size_t first, StringRef lastKey,
                           const PathStack &path);
  void addEntry(Entry added);
  bool getsEntry(StringRef key, const Node &leaf) const;
  bool admitKey(StringRef key, const Node &leaf);
  ir::Datum valueOf(StringRef key, const Node &leaf) const;

  const FlattenOptions &options;
  Arena &arena;
  DiagnosticEngine &diags;
  bool reportsCollisions;
  size_t keyBytes = 0;
  size_t collisions = 0;
  /// The TEXT of each `--keep KEY[=TEXT]`.
  llvm::DenseMap<StringRef, std::optional<StringRef>> kept;

  /// The children of each node on the way to the current one.
  std::vector<Node> nodes;

  // For the last keys of one object.
  std::vector<Entry> entries;
  llvm::DenseMap<StringRef, size_t> entriesByKey;
  llvm::BumpPtrAllocator paths;
};
} // namespace

Flattener::Flattener(const FlattenOptions &options,
                     const sema::Context &context)
    : options(options), arena(context.arena), diags(context.diags),
      reportsCollisions(diags.isEnabled(rule::FlattenCollision)) {
  for (StringRef argument : options.kept) {
    auto [key, text] = argument.split('=');
    kept[key] = key == argument ? std::nullopt : std::optional(text);
    if (!isUtf8(text))
      diags.report({}, rule::Usage, "the text of '--keep {}' is not UTF-8",
                   key);
  }
}

void Flattener::pushFields(ir::Message message) {
  auto push = [&](ir::Values values) {
    if (values.isPresent() && values.field()->isRepeated)
      nodes.emplace_back(values, values.field());
    else if (values.isPresent())
      nodes.emplace_back(values.front(), values.field());
  };
  // Among equal last keys, the field with the highest number wins.
  if (options.usesLastKeys)
    llvm::for_each(message.fieldsByNumber(), push);
  else
    llvm::for_each(message.fields(), push);
}

void Flattener::pushChildren(const Node &node) {
  if (!node.isList())
    return pushFields(node.value.asMessage());
  size_t index = 0;
  for (ir::Value element : node.list)
    if (node.list.field()->isMap())
      nodes.emplace_back(element.mapped(), PathStack::Key{element.key()});
    else
      nodes.emplace_back(element, PathStack::Index{index++});
}

static bool isLeaf(const Node &node) {
  return !node.isStructured() || node.isEmpty();
}

/// The field name, index or map key. \p arena is for one that is a number.
static StringRef stepText(const PathStack::Step &step, Arena &arena) {
  if (const auto *field = std::get_if<const schema::Field *>(&step))
    return (*field)->name;
  if (const auto *index = std::get_if<PathStack::Index>(&step))
    return arena.save(std::to_string(index->value));
  ir::Value key = std::get<PathStack::Key>(step).value;
  return key.field()->isText() ? key.asString() : arena.save(ir::toString(key));
}

bool Flattener::getsEntry(StringRef key, const Node &leaf) const {
  return (kept.empty() || kept.contains(key)) &&
         !(options.makesStrings && leaf.isEmpty());
}

ir::Datum Flattener::valueOf(StringRef key, const Node &leaf) const {
  if (std::optional<StringRef> text = kept.lookup(key))
    return *text;
  return leaf.isList() ? ir::Datum(leaf.list) : ir::Datum(leaf.value);
}

/// Counts the bytes of a full key, and reports the first that is too many.
bool Flattener::admitKey(StringRef key, const Node &leaf) {
  if (keyBytes > limits::pathBytes)
    return false;
  if ((keyBytes += key.size()) <= limits::pathBytes)
    return true;
  diags.report(leaf.loc(), rule::Limit,
               "the flattened keys together are longer than {} MiB",
               limits::pathBytes >> 20);
  return false;
}

/// Adds the entries below the nodes from \p first on, and pops those. Sorting
/// siblings by their part of the key is enough to sort the whole object, which
/// spares the emitter a sort that would make the run 2.5 times as long.
void Flattener::addWithFullKeys(size_t first, llvm::SmallString<128> &prefix,
                                ir::Object &object) {
  struct Part {
    size_t node, begin, end;
    bool isLeaf;
  };
  SmallVector<Part, 32> parts;
  llvm::SmallString<512> text;
  for (size_t node = first; node != nodes.size(); ++node) {
    Part part{node, text.size(), 0, isLeaf(nodes[node])};
    appendEscaped(stepText(nodes[node].step, arena), text);
    if (!part.isLeaf)
      text += keySeparator;
    part.end = text.size();
    parts.push_back(part);
  }
  auto textOf = [&](const Part &part) {
    return text.slice(part.begin, part.end);
  };
  auto isBefore = [&](const Part &left, const Part &right) {
    return isCanonicallyBefore(textOf(left), textOf(right));
  };
  if (!llvm::is_sorted(parts, isBefore))
    llvm::stable_sort(parts, isBefore);

  size_t prefixSize = prefix.size(), last = nodes.size();
  for (const Part &part : parts) {
    Node node = nodes[part.node];
    prefix += textOf(part);
    if (!part.isLeaf) {
      pushChildren(node);
      addWithFullKeys(last, prefix, object);
    } else if (getsEntry(prefix, node) && admitKey(prefix, node)) {
      object.push_back({arena.save(prefix), valueOf(prefix, node)});
    }
    prefix.truncate(prefixSize);
  }
  nodes.erase(nodes.begin() + first, nodes.end());
}

void Flattener::addEntry(Entry added) {
  auto [known, isNew] = entriesByKey.try_emplace(added.key, entries.size());
  if (isNew)
    return entries.push_back(added);
  Entry replaced = std::exchange(entries[known->second], added);
  if (!reportsCollisions)
    return;
  // Formatting the paths of collisions that are not shown could take long.
  if (++collisions > limits::warnings && diags.isLimited()) {
    diags.report(added.node.loc(), rule::FlattenCollision,
                 "two values flatten to '{}'", added.key);
    return;
  }
  std::string lost = replaced.parent->then(replaced.node.step).toString();
  diags
      .report(added.node.loc(), rule::FlattenCollision,
              "'{}' overwrites '{}', because both flatten to '{}'",
              added.parent->then(added.node.step).toString(), lost, added.key)
      .note(replaced.node.loc(), "'{}' is lost", lost);
}

/// Adds the leaves below the nodes from \p first on, and pops those. They lie
/// at \p path, which outlives the walk if collisions are reported.
void Flattener::collectWithLastKeys(size_t first, StringRef lastKey,
                                    const PathStack &path) {
  for (size_t at = first, last = nodes.size(); at != last; ++at) {
    Node node = nodes[at];
    StringRef key = std::holds_alternative<PathStack::Index>(node.step)
                        ? lastKey
                        : stepText(node.step, arena);
    if (!isLeaf(node)) {
      pushChildren(node);
      collectWithLastKeys(last, key,
                          reportsCollisions
                              ? *new (paths) PathStack(path.then(node.step))
                              : path);
    } else if (getsEntry(key, node)) {
      addEntry({key, node, &path});
    }
  }
  nodes.erase(nodes.begin() + first, nodes.end());
}

static size_t estimateLeaves(ir::Message message);

/// An upper bound on the number of leaves in \p values.
static size_t estimateLeaves(ir::Values values) {
  size_t count = 0;
  if (isStructured(*values.field()))
    for (ir::Value value : values)
      count += estimateLeaves(value.asMessage());
  return std::max<size_t>(count, 1);
}

static size_t estimateLeaves(ir::Message message) {
  size_t count = 0;
  for (ir::Values values : message.fields())
    count += estimateLeaves(values);
  return std::max<size_t>(count, 1);
}

/// Flattens what is in `nodes`.
ir::Object Flattener::makeObject(PathStack start) {
  ir::Object object;
  if (!options.usesLastKeys) {
    // Growing a huge object would touch twice its memory, and cost 12%.
    size_t leaves = 0;
    if (kept.empty())
      for (const Node &node : nodes)
        leaves += node.isList() ? estimateLeaves(node.list)
                                : estimateLeaves(node.value.asMessage());
    object.reserve(leaves);
    llvm::SmallString<128> prefix;
    addWithFullKeys(0, prefix, object);
    return object;
  }

  collectWithLastKeys(0, "", start);
  object.reserve(entries.size());
  for (const Entry &entry : entries)
    object.push_back({entry.key, valueOf(entry.key, entry.node)});
  entries.clear();
  entriesByKey.clear();
  paths.Reset();
  return object;
}

ir::Datum Flattener::flatten(const ir::Datum &datum) {
  auto flattenEach = [&](const auto &elements) {
    ir::Array flat;
    flat.reserve(elements.size());
    for (const auto &element : elements)
      flat.push_back(flatten(element));
    return flat;
  };

  if (const auto *array = datum.getIf<ir::Array>())
    return flattenEach(*array);
  if (const auto *list = datum.getIf<ir::Values>()) {
    if (!isStructured(*list->field()))
      return datum;
    if (!list->field()->isMap())
      return flattenEach(*list);
    pushChildren({*list, {}});
    return makeObject({nullptr, list->field()});
  }
  ir::Message message = datum.asMessage();
  if (!message || message.type().wellKnown != schema::WellKnown::None)
    return datum;
  pushFields(message);
  return makeObject({});
}

ir::Datum passes::flatten(const ir::Datum &datum, const FlattenOptions &options,
                          const sema::Context &context) {
  checkKeptKeys(datum, options, context.diags);
  return Flattener(options, context).flatten(datum);
}
