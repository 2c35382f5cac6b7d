//===- AST.cpp - Printing the syntax tree ---------------------------------===//
#include "cfgc/Syntax/AST.h"

#include "llvm/Support/raw_ostream.h"

using namespace cfgc;

void syntax::printAST(ArrayRef<Node> nodes, const SourceManager &sources,
                      raw_ostream &os) {
  static constexpr StringRef kinds[] = {"Message", "List", "End",   "Decimal",
                                        "Octal",   "Hex",  "Float", "Word",
                                        "String",  "Null", "Error"};
  unsigned depth = 0;
  for (const Node &node : nodes) {
    if (node.kind == NodeKind::End) {
      --depth;
      continue;
    }
    PresumedLoc location = sources.describe(node.nameRange);
    os.indent(2 * depth) << kinds[size_t(node.kind)] << " <" << location.line
                         << ':' << location.column << '>';
    if (node.hasName())
      (os << ' ').write_escaped(node.name()) << ':';
    if (node.kind == NodeKind::String)
      (os << " \"").write_escaped(node.text()) << '"';
    else if (!node.opens())
      os << ' ' << node.signedText();
    os << '\n';
    depth += node.opens();
  }
}
