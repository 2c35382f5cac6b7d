//===- PathStack.h - The path to the value that a walk has reached --------===//
#pragma once

#include "cfgc/IR/Message.h"

#include <variant>

namespace cfgc::passes {
/// A chain of steps back to the root. A walk keeps its links on the stack, and
/// builds the text only when it reports something.
struct PathStack {
  /// The path of the walk's root; empty for the whole message.
  struct Start {
    StringRef path;
  };
  struct Index {
    size_t value;
  };
  struct Name {
    StringRef text;
  };
  struct Key {
    ir::Value value;
  };
  /// A message type is a step into an `Any`.
  using Step = std::variant<Start, const schema::Field *,
                            const schema::MessageType *, Index, Name, Key>;

  PathStack then(Step next) const { return {this, next}; }

  /// Formats the path so that parsePath reads it back.
  std::string toString() const;

  const PathStack *parent = nullptr;
  Step step;
};
} // namespace cfgc::passes
