//===- Reading.h - The message of a text that has holes -------------------===//
#pragma once

#include "cfgc/Sema/Sema.h"
#include "cfgc/Syntax/Tree.h"

#include "llvm/ADT/StringMap.h"

namespace cfgc::edit {

/// A text, and its message. A placeholder or a wrong value would be missing
/// from that, and shift the elements after it, so each is read as a stand-in:
/// `dims: [${n}, 3]` as `dims: [1736, 3]`.
class Reading {
public:
  Reading(SourceBuffer &text, const schema::MessageType &type,
          const sema::Context &context);
  /// For a \p text that has been read as \p message with no error.
  Reading(SourceBuffer &text, ir::Message message)
      : buffer(&text), message(message) {}

  /// It has the offsets of the text, and no placeholder for whole fields.
  SourceBuffer *buffer;
  ir::Message message;
  std::vector<Edit> standIns;
  bool hasSyntaxErrors = false;

  /// By name, a place where a field has a stand-in, and one where it is lost to
  /// another member of its oneof.
  llvm::StringMap<SourceLoc> unknownFields, displacedFields;

private:
  void findStandIns(const syntax::Tree &tree, const syntax::TreeNode &node,
                    ir::Message parent, const SourceManager &sources);
};

} // namespace cfgc::edit
