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
  Reading(StringRef name, StringRef text, const schema::MessageType &type,
          const sema::Context &context);

  /// Its offsets are those of the text.
  syntax::Tree tree;
  ir::Message message;
  std::vector<Edit> standIns;
  bool hasSyntaxErrors = false;

  /// By name, a place where a field has a stand-in, and one where it is lost to
  /// another member of its oneof.
  llvm::StringMap<SourceLoc> unknownFields, displacedFields;

private:
  Reading(SourceBuffer &buffer, const schema::MessageType &type,
          const sema::Context &context);
  void findStandIns(const syntax::TreeNode &node, ir::Message parent,
                    const SourceManager &sources);

  SourceBuffer &buffer;
};

} // namespace cfgc::edit
