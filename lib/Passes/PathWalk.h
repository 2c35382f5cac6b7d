//===- PathWalk.h - Following a path through a schema and a tree ----------===//
#pragma once

#include "cfgc/Passes/Path.h"

// `--select`, `get` and the edits share these.
namespace cfgc::passes {
/// A step that suits the schema.
struct BoundStep : Path::Step {
  bool picksEntry() const {
    return field->isMap() && selector != Path::Selector::None;
  }
  /// The field of what the step leads to: for a map entry, that of its value.
  const schema::Field &target() const {
    return picksEntry() ? field->message->valueField() : *field;
  }

  /// The type of what the step leads to, or null if that is not a message.
  const schema::MessageType *targetType() const {
    return payloadType ? payloadType : target().message;
  }
  /// For a step into an `Any`, the message that \p any holds if that is of the
  /// step's type.
  ir::Message payloadOf(ir::Message any) const {
    ir::Message held = any.unpacked();
    return held && &held.type() == payloadType ? held
                                               : ir::Message(payloadType);
  }

  const schema::Field *field = nullptr;
  /// For `[pkg.Type]` after an `Any`, whose `value` is then the field.
  const schema::MessageType *payloadType = nullptr;
  /// What a key or condition asks of an element, as a value of that field.
  ir::Value wanted;
  unsigned depth = 0; ///< The messages between the root and the target.
};

/// Checks the whole path against \p root, even where a tree would end sooner.
std::optional<std::vector<BoundStep>> bindPath(const Path &path,
                                               const schema::MessageType &root,
                                               const sema::Context &context);

/// Reads \p text, a piece of \p buffer, as the content of \p field: by the text
/// format, except that a string needs no quotes.
std::optional<ir::Values> readArgument(StringRef text, SourceBuffer &buffer,
                                       const schema::Field &field,
                                       bool isElement,
                                       const sema::Context &context);

/// Calls back with each element or map entry that the selector of \p step picks
/// from \p list, and its index. A singular selector that fits several is
/// reported instead, and gives false.
bool forEachPicked(const BoundStep &step, ir::Values list,
                   DiagnosticEngine &diags,
                   function_ref<void(size_t, ir::Value)> onPicked);

/// Reports that \p step leads to no value from \p message.
DiagnosticBuilder reportNoValue(const BoundStep &step, ir::Message message,
                                DiagnosticEngine &diags);
} // namespace cfgc::passes
