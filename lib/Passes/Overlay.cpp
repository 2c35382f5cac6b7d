//===- Overlay.cpp - Merging one config on top of another -----------------===//
#include "cfgc/Passes/Pairing.h"

#include "cfgc/IR/Builder.h"
#include "cfgc/Passes/Passes.h"

#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using namespace cfgc::passes;

namespace {
/// Builds anew only the messages that both sides have.
class Merger {
public:
  explicit Merger(const sema::Context &context)
      : builder(context.arena, context.diags), diags(context.diags) {}

  ir::Message merge(ir::Message base, ir::Message overlay);

private:
  void addField(ir::Values base, ir::Values overlay);
  void addValue(ir::Value base, ir::Value overlay);
  void addEntry(ir::Value base, ir::Value overlay);
  void addList(ir::Values base, ir::Values overlay);
  void replaceList(ir::Values base, ir::Values overlay, ir::Value nameless);
  void checkSameName(ir::Value base, ir::Value overlay);

  ir::Builder builder;
  DiagnosticEngine &diags;
};
} // namespace

void Merger::addValue(ir::Value base, ir::Value overlay) {
  if (isStructured(*overlay.field()))
    builder.addMessage(*overlay.field(),
                       merge(base.asMessage(), overlay.asMessage()));
  else
    builder.add(overlay);
}

void Merger::addEntry(ir::Value base, ir::Value overlay) {
  if (!base || !overlay || !isStructured(*base.mapped().field()))
    return builder.add(overlay ? overlay : base);
  builder.open(*base.field(), base.loc());
  builder.add(base.key());
  addValue(base.mapped(), overlay.mapped());
  builder.close();
}

/// How many elements of a list set each field, by its dotted path.
using FieldCounts = std::map<std::string, size_t>;

static void countFields(ir::Message message, const std::string &prefix,
                        bool countsZeros, FieldCounts &counts) {
  for (ir::Values values : message.fields()) {
    if (!countsZeros && !values.isPresent())
      continue;
    const schema::Field &field = *values.field();
    std::string path = prefix + field.name.str();
    ++counts[path];
    if (isStructured(field) && !field.isRepeated)
      countFields(values.front().asMessage(), path + '.', countsZeros, counts);
  }
}

/// The fields that some old element has and no new one, or that all old ones
/// have and not all new ones.
static std::vector<std::string> findLostFields(ir::Values base,
                                               ir::Values overlay) {
  FieldCounts before, after;
  for (ir::Value element : base)
    countFields(element.asMessage(), "", /*countsZeros=*/false, before);
  for (ir::Value element : overlay)
    countFields(element.asMessage(), "", /*countsZeros=*/true, after);
  std::vector<std::string> lost;
  for (const auto &[path, count] : before) {
    bool isInLost = !lost.empty() && path.starts_with(lost.back() + '.');
    if (size_t kept = after[path];
        !isInLost &&
        (!kept || (count == base.size() && kept != overlay.size())))
      lost.push_back(path);
  }
  return lost;
}

/// \p nameless is the element that keeps a named list from being merged, if
/// any.
void Merger::replaceList(ir::Values base, ir::Values overlay,
                         ir::Value nameless) {
  builder.addAll(overlay);
  if (!isStructured(*base.field()))
    return;
  std::vector<std::string> lost = findLostFields(base, overlay);
  if (lost.empty() && !nameless)
    return;
  std::string message =
      formatText("the overlay replaces all of '{}'", base.field()->name);
  if (nameless)
    message = formatText("this element has no 'name', so {} instead of merging "
                         "by name",
                         message);
  if (!lost.empty())
    message += formatText("; {} {} lost", joinQuoted(lost, "and"),
                          lost.size() == 1 ? "is" : "are");
  diags
      .report(nameless ? nameless.loc() : overlay.loc(),
              rule::OverlayReplacesList, "{}", message)
      .note(base.loc(), "the list that is replaced starts here");
}

void Merger::addList(ir::Values base, ir::Values overlay) {
  if (!nameFieldOf(base))
    return replaceList(base, overlay, {});
  NamePairing pairing(base, overlay);
  if (pairing.nameless)
    return replaceList(base, overlay,
                       pairing.isNamelessOnLeft ? ir::Value()
                                                : pairing.nameless);
  for (auto [element, paired] : llvm::zip(base, pairing.left))
    if (paired.isPaired())
      addValue(element, overlay[paired.partner]);
    else
      builder.add(element);
  for (auto [element, paired] : llvm::zip(overlay, pairing.right))
    if (!paired.isPaired())
      builder.add(element);
}

/// Without a schema, a list of one element looks like a single message.
void Merger::checkSameName(ir::Value base, ir::Value overlay) {
  const schema::Field &field = *base.field();
  if (!field.owner->isInferred() || !field.isMessage())
    return;
  StringRef oldName = base["name"].asString(),
            newName = overlay["name"].asString();
  if (!oldName.empty() && !newName.empty() && oldName != newName)
    diags
        .report(overlay["name"].loc(), rule::OverlayMergesNames,
                "the overlay merges the '{0}' named '{1}' into the one named "
                "'{2}'; if they are two elements of a list, put '[' and ']' "
                "around one",
                field.name, newName, oldName)
        .note(base["name"].loc(), "the other name is here");
}

void Merger::addField(ir::Values base, ir::Values overlay) {
  const schema::Field &field = *overlay.field();
  if (base.empty() || overlay.empty())
    builder.addAll(overlay);
  else if (field.isMap())
    pairEntries(base, overlay, [&](ir::Value baseEntry, ir::Value entry) {
      addEntry(baseEntry, entry);
    });
  else if (field.isRepeated)
    addList(base, overlay);
  else {
    checkSameName(base.front(), overlay.front());
    addValue(base.front(), overlay.front());
  }
}

ir::Message Merger::merge(ir::Message base, ir::Message overlay) {
  if (overlay.fields().empty())
    return base;

  llvm::SmallDenseMap<int32_t, ir::Values> chosenMembers;
  for (ir::Values values : overlay.fields())
    if (values.field()->inOneof())
      chosenMembers[values.field()->oneof] = values;

  builder.open(base.type(), base.loc());
  pairFields(base, overlay, [&](ir::Values old, ir::Values written) {
    if (old.isWritten() && old.field() == written.field() &&
        written.isWritten())
      return addField(old, written);
    if (written.isWritten())
      return builder.addAll(written);
    const schema::Field &field = *old.field();
    ir::Values chosen =
        field.inOneof() ? chosenMembers.lookup(field.oneof) : ir::Values();
    if (!chosen.isWritten())
      return builder.addAll(old);
    diags
        .report(chosen.loc(), rule::OverlayReplacesOneof,
                "the overlay sets '{}', so '{}' is lost: both belong to the "
                "oneof '{}'",
                chosen.field()->name, field.name,
                base.type().oneofs[field.oneof])
        .note(old.loc(), "'{}' is set here", field.name);
  });
  return builder.close();
}

ir::Message passes::applyOverlay(ir::Message base, ir::Message overlay,
                                 const sema::Context &context) {
  if (base.type().wellKnown != schema::WellKnown::None)
    return overlay;
  return Merger(context).merge(base, overlay);
}
