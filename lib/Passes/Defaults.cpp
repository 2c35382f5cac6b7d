//===- Defaults.cpp - Filling in what a file leaves out -------------------===//
#include "cfgc/Passes/Pairing.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/IR/Builder.h"
#include "cfgc/Passes/Passes.h"

#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using namespace cfgc::passes;

/// Whether \p mode fills in \p field where it is absent.
static bool isFilledIn(const schema::Field &field, DefaultsMode mode) {
  // No member of a oneof is the default one.
  if (field.inOneof() || field.isExtension())
    return false;
  if (field.isRepeated)
    return true;
  if (field.isMessage())
    return mode == DefaultsMode::All && !field.isOpaque();
  return mode == DefaultsMode::All || field.hasDefault || !field.hasPresence;
}

namespace {
class Filler {
public:
  Filler(DefaultsMode mode, const sema::Context &context)
      : mode(mode), builder(context.arena, context.diags), arena(context.arena),
        diags(context.diags) {}

  /// Gives \p message itself if it lacks nothing. It may be absent; its
  /// defaults are placed at \p loc.
  ir::Message fill(ir::Message message, SourceLoc loc);

  bool hasFailed = false;

private:
  ArrayRef<const schema::Field *>
  fillableFields(const schema::MessageType &type);
  bool fillChildren(ir::Message message);
  bool lacks(const schema::Field &field, ir::Values values) const;
  void addWritten(ir::Values values, size_t &nextChild);
  void addFilled(const schema::Field &field, SourceLoc loc);
  void count(size_t filled, SourceLoc loc);

  DefaultsMode mode;
  ir::Builder builder;
  Arena &arena;
  DiagnosticEngine &diags;
  llvm::DenseMap<const schema::MessageType *, ArrayRef<const schema::Field *>>
      fillableByType;
  /// The types of the messages being filled, from the root inwards.
  SmallVector<const schema::MessageType *, 16> around;
  /// The messages directly inside each of those, once filled.
  std::vector<ir::Message> children;
  size_t counted = 0;
};
} // namespace

/// The fields that the mode fills in, in canonical order.
ArrayRef<const schema::Field *>
Filler::fillableFields(const schema::MessageType &type) {
  auto [entry, isNew] = fillableByType.try_emplace(&type);
  if (!isNew || type.isMapEntry)
    return entry->second;
  auto *first = arena.allocate<const schema::Field *>(type.fields.size());
  auto *last = first;
  for (const schema::Field &field : type.fields)
    if (isFilledIn(field, mode))
      *last++ = &field;
  return entry->second = {first, last};
}

/// Whether to fill in the fillable \p field, of which a message has \p values.
/// A written zero or `[]` counts, because only a filled one is printed.
bool Filler::lacks(const schema::Field &field, ir::Values values) const {
  if (values.isPresent())
    return false;
  return field.isRepeated || !field.isMessage() ||
         !llvm::is_contained(around, field.message);
}

/// Appends to `children`, and returns whether any of them changed.
bool Filler::fillChildren(ir::Message message) {
  bool hasChanged = false;
  for (ir::Values values : message.fields()) {
    if (!isStructured(*values.field()))
      continue;
    for (ir::Value value : values) {
      ir::Message child = value.asMessage();
      ir::Message filled = fill(child, child.loc());
      hasChanged |= !filled.sharesStorageWith(child);
      children.push_back(filled);
    }
  }
  return hasChanged;
}

void Filler::addWritten(ir::Values values, size_t &nextChild) {
  if (!isStructured(*values.field()) || values.empty())
    return builder.addAll(values);
  for (size_t left = values.size(); left; --left)
    builder.addMessage(*values.field(), children[nextChild++]);
}

void Filler::addFilled(const schema::Field &field, SourceLoc loc) {
  ir::Message created;
  if (field.isMessage() && !field.isRepeated)
    created = fill(ir::Message(field.message), loc);
  builder.setFilling(true);
  if (created)
    builder.addMessage(field, created);
  else if (!hasFailed)
    builder.addDefault(field, loc);
  builder.setFilling(false);
}

void Filler::count(size_t filled, SourceLoc loc) {
  counted += filled;
  if (counted > limits::filledValues && !std::exchange(hasFailed, true))
    diags.report(loc, rule::Limit,
                 "--defaults{} would fill in more than {} values",
                 mode == DefaultsMode::All ? "=all" : "", limits::filledValues);
}

ir::Message Filler::fill(ir::Message message, SourceLoc loc) {
  if (!message && around.size() > limits::messageDepth &&
      !std::exchange(hasFailed, true))
    diags.report(loc, rule::Limit,
                 "--defaults=all would nest messages more than {} deep",
                 limits::messageDepth);
  if (hasFailed)
    return message;

  around.push_back(&message.type());
  size_t firstChild = children.size();
  ArrayRef<const schema::Field *> fillable = fillableFields(message.type());
  bool changes = fillChildren(message) || !message ||
                 llvm::any_of(fillable, [&](const schema::Field *field) {
                   return lacks(*field, message.all(*field));
                 });

  if (changes && !hasFailed) {
    builder.open(message.type(), loc);
    size_t nextChild = firstChild, filled = 0;
    auto written = message.fields().begin(), end = message.fields().end();
    for (const schema::Field *field : fillable) {
      for (; written != end && (*written).field()->index < field->index;
           ++written)
        addWritten(*written, nextChild);
      bool isWritten = written != end && (*written).field() == field;
      if (!lacks(*field, isWritten ? *written : ir::Values()))
        continue;
      addFilled(*field, isWritten ? (*written).loc() : loc);
      ++filled;
      if (isWritten)
        ++written;
    }
    for (; written != end; ++written)
      addWritten(*written, nextChild);
    count(filled - (message ? std::min(filled, limits::uncountedValues) : 0),
          loc);
    message = builder.close();
  }
  children.resize(firstChild);
  around.pop_back();
  return message;
}

ir::Message passes::fillDefaults(ir::Message root, DefaultsMode mode,
                                 const sema::Context &context) {
  if (root.type().wellKnown != schema::WellKnown::None)
    return root;
  Filler filler(mode, context);
  ir::Message filled = filler.fill(root, root.loc());
  return filler.hasFailed ? root : filled;
}
