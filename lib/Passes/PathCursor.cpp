//===- PathCursor.cpp - Following some paths beside a walk of a tree ------===//
#include "cfgc/Passes/PathCursor.h"
#include "PathWalk.h"
#include "cfgc/IR/Text.h"
#include "cfgc/Passes/Pairing.h"

using namespace cfgc;
using namespace cfgc::passes;

bool PathCursor::add(const Path &path, const schema::MessageType &root,
                     const sema::Context &pathContext) {
  std::optional<std::vector<BoundStep>> steps =
      bindPath(path, root, pathContext);
  if (!steps)
    return false;
  context = &pathContext;
  for (BoundStep &step : *steps)
    step.isPlural |= step.selector == Path::Selector::Condition;
  auto *saved = context->arena.allocate<BoundStep>(steps->size());
  rests.push_back({saved, llvm::uninitialized_copy(*steps, saved)});
  return true;
}

void PathCursor::merge(const PathCursor &other) {
  if (!context)
    context = other.context;
  for (Rest rest : other.rests)
    if (!llvm::is_contained(rests, rest))
      rests.push_back(rest);
}

PathCursor
PathCursor::advance(function_ref<bool(const BoundStep &)> isTaken) const {
  PathCursor inner;
  inner.context = context;
  for (Rest rest : rests) {
    if (rest.next == rest.end)
      inner.rests.push_back(rest);
    else if (rest.awaitsElement || !isTaken(*rest.next))
      continue;
    else if (rest.next->selector == Path::Selector::None)
      inner.rests.push_back({rest.next + 1, rest.end});
    else
      inner.rests.push_back({rest.next, rest.end, /*awaitsElement=*/true});
  }
  return inner;
}

PathCursor PathCursor::enterField(const schema::Field &field) const {
  return advance([&](const BoundStep &step) {
    return !step.payloadType && step.field->name == field.name;
  });
}

PathCursor PathCursor::enter(const schema::MessageType &unpacked) const {
  return advance([&](const BoundStep &step) {
    return step.payloadType && step.payloadType->fullName == unpacked.fullName;
  });
}

PathCursor::Elements PathCursor::enter(ir::Values list) const {
  Elements elements;
  if (empty() || list.empty())
    return elements;
  // A path without a selector is that of a singular field.
  PathCursor common = *this;
  llvm::erase_if(common.rests, std::mem_fn(&Rest::awaitsElement));
  elements.cursors.resize(list.size(), common);
  for (Rest rest : rests)
    if (rest.awaitsElement && rest.next->field == list.field())
      forEachPicked(
          *rest.next, list, context->diags, [&](size_t index, ir::Value) {
            elements.cursors[index].rests.push_back({rest.next + 1, rest.end});
          });
  return elements;
}

PathCursor PathCursor::follow(const Path &path, ir::Message root,
                              const sema::Context &pathContext) const {
  PathCursor cursor = *this;
  ir::Message message = root;
  for (const BoundStep &step : bindPath(path, root.type(), pathContext)
                                   .value_or(std::vector<BoundStep>())) {
    if (step.payloadType) {
      cursor = cursor.enter(*step.payloadType);
      message = step.payloadOf(message);
      continue;
    }
    cursor = cursor.enter(*step.field);
    ir::Values values = message.all(*step.field);
    message = values.front().asMessage();
    if (step.selector != Path::Selector::None)
      forEachPicked(
          step, values, pathContext.diags,
          [&](size_t index, ir::Value element) {
            cursor = cursor.enter(values)[index];
            message =
                (step.field->isMap() ? element.mapped() : element).asMessage();
          });
  }
  return cursor;
}

ir::Datum PathCursor::omitFromList(ir::Values list) const {
  Elements cursors = enter(list);
  ir::Array elements;
  ir::Object entries;
  for (auto [index, element] : llvm::enumerate(list)) {
    const PathCursor &cursor = cursors[index];
    if (cursor.hasArrived())
      continue;
    if (list.field()->isMap())
      entries.push_back({context->arena.save(ir::toString(element.key())),
                         cursor.omitFrom(element.mapped())});
    else
      elements.push_back(cursor.omitFrom(element));
  }
  if (list.field()->isMap())
    return entries;
  return elements;
}

ir::Object PathCursor::omitFromMessage(ir::Message message) const {
  ir::Object members;
  for (ir::Values values : message.fields()) {
    const schema::Field &field = *values.field();
    PathCursor inner = enter(field);
    if (values.isPresent() && !inner.hasArrived())
      members.push_back({field.name, field.isRepeated
                                         ? inner.omitFrom(values)
                                         : inner.omitFrom(values.front())});
  }
  return members;
}

ir::Datum PathCursor::omitFrom(ir::Datum datum) const {
  if (empty())
    return datum;
  if (const auto *list = datum.getIf<ir::Values>())
    return omitFromList(*list);
  ir::Message message = datum.asMessage();
  if (message && message.type().wellKnown == schema::WellKnown::None)
    return omitFromMessage(message);
  ir::Message unpacked = structuredContentOf(message);
  if (!unpacked)
    return datum;
  PathCursor inner = enter(unpacked.type());
  ir::Object members = inner.omitFromMessage(unpacked);
  members.push_back({"@type", message["type_url"]});
  return members;
}
