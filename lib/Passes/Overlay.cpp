//===- Overlay.cpp - Merging one config on top of another -----------------===//
#include "Pairing.h"

#include "cfgc/IR/Builder.h"
#include "cfgc/Passes/Passes.h"

#include "llvm/ADT/DenseSet.h"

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

  ir::Builder builder;
  DiagnosticEngine &diags;
};
} // namespace

void Merger::addValue(ir::Value base, ir::Value overlay) {
  if (holdsPlainMessages(*overlay.field()))
    builder.addMessage(*overlay.field(),
                       merge(base.asMessage(), overlay.asMessage()));
  else
    builder.add(overlay);
}

void Merger::addEntry(ir::Value base, ir::Value overlay) {
  if (!base || !overlay || !holdsPlainMessages(*base.mapped().field()))
    return builder.add(overlay ? overlay : base);
  builder.open(*base.field(), base.loc());
  builder.add(base.key());
  addValue(base.mapped(), overlay.mapped());
  builder.close();
}

void Merger::addList(ir::Values base, ir::Values overlay) {
  const schema::Field *name = nameFieldOf(base);
  if (!name)
    return builder.addAll(overlay);
  NamePairing pairing(base, overlay, *name);
  if (pairing.isNamelessOnLeft)
    return builder.addAll(overlay);
  if (pairing.nameless) {
    diags
        .report(pairing.nameless.loc(), rule::OverlayReplacesList,
                "this element has no 'name', so the overlay replaces all of "
                "'{}' instead of merging by name",
                base.field()->name)
        .note(base.loc(), "the list that is replaced starts here");
    return builder.addAll(overlay);
  }

  for (auto [element, paired] : llvm::zip(base, pairing.left))
    if (paired.isPaired())
      addValue(element, overlay[paired.partner]);
    else
      builder.add(element);
  for (auto [element, paired] : llvm::zip(overlay, pairing.right))
    if (!paired.isPaired())
      builder.add(element);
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
  else
    addValue(base.front(), overlay.front());
}

ir::Message Merger::merge(ir::Message base, ir::Message overlay) {
  if (overlay.fields().empty())
    return base;

  llvm::SmallDenseSet<int32_t> chosenOneofs;
  for (ir::Values values : overlay.fields())
    if (values.field()->inOneof())
      chosenOneofs.insert(values.field()->oneof);

  builder.open(base.type(), base.loc());
  pairFields(base, overlay, [&](ir::Values old, ir::Values written) {
    if (written.isWritten())
      addField(old, written);
    else if (!chosenOneofs.contains(old.field()->oneof))
      builder.addAll(old);
  });
  return builder.close();
}

ir::Message passes::applyOverlay(ir::Message base, ir::Message overlay,
                                 const sema::Context &context) {
  if (base.type().wellKnown != schema::WellKnown::None)
    return overlay;
  return Merger(context).merge(base, overlay);
}
