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
  Error ///< Already reported, so Sema accepts it silently for any field.
};

/// A field's name and value together. Nodes come in preorder, from a root that
/// has no name; list elements have none either. Every Message and List gets its
/// End, even after a syntax error. Both texts are followed by readPadding
/// bytes.
struct Node {
  enum Flags : uint8_t {
    Negative = 1,     ///< A `-` precedes the text.
    Verbatim = 2,     ///< A string of printable ASCII without `"` or `\`.
    WithoutColon = 4, ///< No colon follows the name, as only messages allow.
    HasError = 8,     ///< Already reported, so Sema skips it silently.
    Malformed = 16,   ///< A Word whose text is not a single valid token.
  };

  /// The decoded name. A bracketed one has its brackets but no whitespace.
  StringRef name() const { return {nameData, nameSize}; }
  /// A string's decoded bytes, or another scalar's spelling without its sign.
  StringRef text() const { return {textData, textSize}; }
  /// The text with its sign.
  std::string signedText() const {
    return (isNegative() ? "-" : "") + text().str();
  }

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
  SourceRange valueRange; ///< For a message or list, its opening bracket.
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

  /// Discards all the nodes so far. Those of a repaired copy may follow.
  virtual void restart() = 0;
};

/// A sink with a fast path, which a parser that knows the sink's type inlines.
/// `tryTake(node)` either has the same effect as `take(node)` and returns true,
/// or returns false, and the parser then calls `take(node)`. So the fast path
/// can leave every rare case and every diagnostic to the general one. It saves
/// 8% to 20% of the time from text format to JSON.
template <typename Sink>
concept FastPathSink = std::derived_from<Sink, NodeSink> &&
                       requires(Sink &sink, const Node &node) {
                         { sink.tryTake(node) } -> std::same_as<bool>;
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
  void take(ArrayRef<Node> batch) override { llvm::append_range(nodes, batch); }
  void restart() override { nodes.clear(); }

  std::vector<Node> nodes;
};

/// `--emit=ast`: prints one node per line, with its kind, location and text.
void printAST(ArrayRef<Node> nodes, const SourceManager &sources,
              raw_ostream &os);
} // namespace cfgc::syntax
