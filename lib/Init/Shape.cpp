//===- Shape.cpp - The field paths that a file uses -----------------------===//
#include "Shape.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::init;
using syntax::NodeKind;

std::string Shape::key() const {
  std::string text =
      formatText("({} {} {}", values, isRepeated, llvm::join(words, " "));
  for (const auto &[name, inner] : fields)
    text += "," + name + inner.key();
  return text + ")";
}

void Shape::collectTypeNames(std::set<std::string> &names) const {
  for (const auto &[name, inner] : fields) {
    if (name.starts_with('['))
      names.emplace(StringRef(name).substr(name.rfind('/') + 1).trim("[]"));
    inner.collectTypeNames(names);
  }
}

namespace {
class ShapeBuilder final : public syntax::NodeSink {
public:
  void take(ArrayRef<syntax::Node> nodes) override {
    for (const syntax::Node &node : nodes)
      add(node);
  }
  void restart() override { *this = {}; }

  Shape root;

private:
  struct Open {
    Shape *shape; ///< Null past the limit on paths.
    size_t serial;
  };

  Shape *shapeOf(const syntax::Node &node);
  void add(const syntax::Node &node);

  SmallVector<Open> open;
  size_t opened = 0;
  /// The message in which each field was last seen.
  llvm::DenseMap<const Shape *, size_t> lastSeenIn;
};
} // namespace

Shape *ShapeBuilder::shapeOf(const syntax::Node &node) {
  // So many paths say all that there is to know.
  constexpr size_t maxPaths = 5000;
  if (open.empty())
    return &root;
  auto [outer, serial] = open.back();
  if (!outer || !node.hasName())
    return outer;
  auto field = outer->fields.find(node.name());
  if (field == outer->fields.end()) {
    if (lastSeenIn.size() == maxPaths)
      return nullptr;
    field = outer->fields.try_emplace(node.name().str()).first;
  }
  Shape &shape = field->second;
  shape.isRepeated |= std::exchange(lastSeenIn[&shape], serial) == serial ||
                      node.kind == NodeKind::List;
  return &shape;
}

void ShapeBuilder::add(const syntax::Node &node) {
  constexpr size_t maxWords = 16;
  if (node.kind == NodeKind::End)
    return open.pop_back();
  Shape *shape = shapeOf(node);
  if (node.opens())
    open.push_back({shape, ++opened});
  if (!shape || node.has(syntax::Node::HasError))
    return;
  shape->values |= node.kind == NodeKind::Message  ? Shape::Message
                   : node.isInteger()              ? Shape::Integer
                   : node.kind == NodeKind::Float  ? Shape::Float
                   : node.kind == NodeKind::Word   ? Shape::Word
                   : node.kind == NodeKind::String ? Shape::String
                                                   : 0;
  if (node.kind == NodeKind::Word && shape->words.size() != maxWords &&
      !shape->words.contains(node.text()))
    shape->words.emplace(node.text());
}

Shape init::readShape(SourceBuffer &buffer, syntax::ParseContext context) {
  ShapeBuilder builder;
  syntax::parseTextProto(buffer, builder, context);
  return std::move(builder.root);
}
