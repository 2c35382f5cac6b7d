//===- Fingerprint.cpp - What formatting must not change ------------------===//
#include "Fingerprint.h"
#include "Comments.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/Support/xxhash.h"

#include <bit>

using namespace cfgc;
using syntax::Node;
using syntax::NodeKind;

static void addToHash(uint64_t &hash, uint64_t value) {
  constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
  hash = (std::rotl(hash, 29) ^ value) * goldenRatio;
}

static void addToHash(uint64_t &hash, StringRef text) {
  addToHash(hash, text.empty() ? 0 : llvm::xxh3_64bits(text));
}

namespace {
class NodeHasher final : public syntax::NodeSink {
public:
  explicit NodeHasher(DiagnosticEngine &diags) : diags(diags) {}

  void take(ArrayRef<Node> nodes) override {
    for (const Node &node : nodes) {
      checkColon(node);
      addToHash(hash,
                uint64_t(node.kind) << 8 | (node.flags & ~Node::Verbatim));
      addToHash(hash, node.name());
      if (node.isScalar())
        addToHash(hash, node.text());
      else if (node.kind == NodeKind::Error) // A placeholder.
        addToHash(hash, node.text().ltrim('-'));
    }
  }
  void restart() override { listWithoutColon.reset(); }

  uint64_t hash = 0;

private:
  /// The parser leaves this error to its sink.
  void checkColon(const Node &node) {
    if (listWithoutColon && node.isScalar())
      syntax::reportMissingColon(*listWithoutColon, diags);
    listWithoutColon.reset();
    if (node.kind == NodeKind::List && node.has(Node::WithoutColon))
      listWithoutColon = node;
  }

  DiagnosticEngine &diags;
  std::optional<Node> listWithoutColon; ///< If the last node was one.
};
} // namespace

format::Fingerprint format::takeFingerprint(SourceBuffer &buffer,
                                            syntax::ParseContext context) {
  NodeHasher hasher(context.diags);
  syntax::parseTextProto(buffer, hasher, context);
  Fingerprint fingerprint{hasher.hash};
  forEachComment(buffer.text(), [&](StringRef comment) {
    addToHash(fingerprint.comments, comment);
  });
  return fingerprint;
}
