//===- AST.h - The flat syntax tree of the config languages ---------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

namespace cfgc::syntax {
enum class NodeKind : uint8_t {
  Message, ///< Its fields follow, up to the matching End.
  List,    ///< Its elements follow, up to the matching End.
  End,
  Decimal, ///< An integer, as are the next two.
  Octal,
  Hex,
  Float,
  Word, ///< An identifier, or JSON's `true` or `false`.
  String,
  Null, ///< JSON's.
  Error ///< Already reported, so Sema takes it for any value, in silence.
};

/// A field's name and value together. Nodes come in preorder, from a root that
/// has no name; list elements have none either. Every Message and List gets its
/// End, even after a syntax error. Both texts are followed by readPadding
/// bytes.
struct Node {
  enum Flags : uint8_t {
    Negative = 1,     ///< A `-` stands before the text.
    Plain = 2,        ///< A string of printable ASCII without `"` or `\`.
    WithoutColon = 4, ///< A list that is legal only for messages.
    HasError = 8,     ///< Already reported, so Sema passes over it in silence.
  };

  /// Decoded; a bracketed one has its brackets but no blanks.
  StringRef name() const { return {nameData, nameSize}; }
  /// A string's decoded bytes, or another scalar's spelling without its sign.
  StringRef text() const { return {textData, textSize}; }

  bool hasName() const { return nameData; }
  bool has(Flags flag) const { return flags & flag; }
  bool isNegative() const { return has(Negative); }
  bool isInteger() const {
    return kind >= NodeKind::Decimal && kind <= NodeKind::Hex;
  }
  /// Whether it is a number, word or string.
  bool isScalar() const {
    return kind >= NodeKind::Decimal && kind <= NodeKind::String;
  }
  bool opens() const { return kind < NodeKind::End; }

  /// Where the field or element starts.
  SourceLoc loc() const { return nameRange.begin; }

  const char *nameData = nullptr;
  const char *textData = nullptr;
  uint32_t nameSize = 0;
  uint32_t textSize = 0;
  SourceRange nameRange;  ///< Without a name, the start of valueRange.
  SourceRange valueRange; ///< Of a message or list, its opening bracket.
  NodeKind kind = NodeKind::Error;
  uint8_t flags = 0;
};

/// Receives nodes, one or a few at a time, so that no whole AST need ever
/// exist.
class NodeSink {
public:
  virtual ~NodeSink() = default;

  /// \p nodes last only for the call; the texts that they point to stay.
  virtual void take(ArrayRef<Node> nodes) = 0;

  /// All that was taken from the input is void. A repaired copy may follow.
  virtual void restart() = 0;

  // Shortcuts that a sink may hide, for a parser that knows its type. The first
  // three say what the next value belongs to. The others take a node that needs
  // no diagnostic, or decline it, which leaves it to take().
  void expectField(StringRef /*name*/) {}
  void expectElement() {}
  void expectNothing() {}
  bool takeAtom(const Node &) { return false; }
  bool takeString(const Node &) { return false; }
  bool takeMessage(const Node &) { return false; }
  bool takeList(const Node &) { return false; }
  /// Of a message, or of a list that has elements.
  bool takeEnd() { return false; }
  /// Undoes the last takeAtom, if that has left anything to clash with.
  bool takeBack() { return false; }
};

/// Gathers a builder's nodes into pieces for a sink.
class NodeQueue {
public:
  explicit NodeQueue(NodeSink &sink) : sink(sink) {}

  /// A place for the next node, to be filled in whole. It may be changed until
  /// the next append.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Node &append() {
    if (next == std::end(nodes)) [[unlikely]]
      flush();
    return *next++;
  }
  Node &last() { return next[-1]; }

  LLVM_ATTRIBUTE_NOINLINE void flush() {
    sink.take({nodes, next});
    next = nodes;
  }

private:
  NodeSink &sink;
  Node *next = nodes;
  Node nodes[128];
};

/// A language's parser. It reports syntax errors and goes on. A file that is
/// not of the language at all may yield no node.
using ParseFunction = void (*)(SourceBuffer &, NodeSink &, ParseContext);

struct NodeDiscarder final : NodeSink {
  void take(ArrayRef<Node>) override {}
  void restart() override {}
};

/// Keeps a whole AST, for a reader that must look ahead.
struct NodeCollector final : NodeSink {
  void take(ArrayRef<Node> piece) override { llvm::append_range(nodes, piece); }
  void restart() override { nodes.clear(); }

  std::vector<Node> nodes;
};

/// `--emit=ast`: one node a line, with its kind, place and text.
void printAST(ArrayRef<Node> nodes, const SourceManager &sources,
              raw_ostream &os);
} // namespace cfgc::syntax
