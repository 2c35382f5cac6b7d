//===- PathCursor.h - Following some paths beside a walk of a tree --------===//
#pragma once

#include "cfgc/IR/Datum.h"
#include "cfgc/Passes/Path.h"

namespace cfgc::passes {
struct BoundStep;

/// What remains of some paths at one value of a tree. The paths may be bound to
/// different schemas, so that one cursor serves a walk of two trees. It lives
/// no longer than the contexts that it was given.
class PathCursor {
public:
  class Elements;

  /// Adds a path to a cursor at the root. Reports one that does not fit \p root
  /// and returns false.
  bool add(const Path &path, const schema::MessageType &root,
           const sema::Context &pathContext);
  void merge(const PathCursor &other);

  /// Whether no path leads to this value or into it.
  bool empty() const { return rests.empty(); }
  /// Whether a path ends at this value or above it.
  bool hasArrived() const {
    return llvm::any_of(rests, [](Rest rest) { return rest.next == rest.end; });
  }

  PathCursor enter(const schema::Field &field) const {
    return empty() ? PathCursor() : enterField(field);
  }
  /// Goes from an `Any` to the message that it holds.
  PathCursor enter(const schema::MessageType &unpacked) const;
  /// Goes to the elements or map values of \p list. A condition picks all that
  /// match.
  Elements enter(ir::Values list) const;
  /// Goes from \p root to the value that the singular \p path selects.
  PathCursor follow(const Path &path, ir::Message root,
                    const sema::Context &pathContext) const;

  /// The cursor's own value, \p datum, without the parts where paths end.
  ir::Datum omitFrom(ir::Datum datum) const;

private:
  /// The steps of one path that are yet to be taken.
  struct Rest {
    const BoundStep *next, *end;
    bool awaitsElement =
        false; ///< Whether only the selector of `next` is left.

    bool operator==(const Rest &) const = default;
  };

  PathCursor enterField(const schema::Field &field) const;
  PathCursor advance(function_ref<bool(const BoundStep &)> isTaken) const;
  ir::Datum omitFromList(ir::Values list) const;
  ir::Object omitFromMessage(ir::Message message) const;

  SmallVector<Rest, 0> rests;
  const sema::Context *context = nullptr;
};

class PathCursor::Elements {
public:
  const PathCursor &operator[](size_t index) const {
    return index < cursors.size() ? cursors[index] : none;
  }

private:
  friend PathCursor;
  std::vector<PathCursor> cursors;
  PathCursor none;
};
} // namespace cfgc::passes
