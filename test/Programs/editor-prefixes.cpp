//===- editor-prefixes.cpp - Every question about a file as it is typed ---===//
// For each prefix of each config that is named, this asks for completion, hover
// and the definition at every offset, and for the answers about the whole file.
#include "cfgc/Basic/TextOverlay.h"
#include "cfgc/Editor/Editor.h"

#include "llvm/Support/raw_ostream.h"

using namespace cfgc;

namespace {
class Questioner {
public:
  void ask(const editor::Analysis &analysis);

  size_t completions = 0, hovers = 0, faults = 0;

private:
  void require(bool holds, StringRef promise);
  void askAt(const editor::Analysis &analysis, size_t offset);
  void checkSymbols(ArrayRef<editor::Symbol> symbols, editor::TextRange parent);

  StringRef text;
};
} // namespace

static bool isWithin(editor::TextRange inner, editor::TextRange outer) {
  return outer.begin <= inner.begin && inner.begin <= inner.end &&
         inner.end <= outer.end;
}

void Questioner::require(bool holds, StringRef promise) {
  if (!holds && ++faults <= 10)
    llvm::errs() << "after " << text.size() << " bytes: " << promise << '\n';
}

void Questioner::askAt(const editor::Analysis &analysis, size_t offset) {
  auto holdsCursor = [&](editor::TextRange range) {
    return isWithin({offset, offset}, range) &&
           isWithin(range, {0, text.size()}) &&
           !text.slice(range.begin, range.end).contains('\n');
  };
  if (editor::Completions found = editor::complete(analysis, offset);
      !found.items.empty()) {
    ++completions;
    require(holdsCursor(found.range),
            "a completion replaces the cursor's word");
  }
  if (std::optional<editor::Hover> hover = editor::hover(analysis, offset)) {
    ++hovers;
    require(holdsCursor(hover->range), "a hover is about the cursor's word");
    require(editor::findDefinition(analysis, offset).has_value(),
            "what has a hover has a definition");
  }
}

void Questioner::checkSymbols(ArrayRef<editor::Symbol> symbols,
                              editor::TextRange parent) {
  for (const editor::Symbol &symbol : symbols) {
    require(!symbol.name.empty() && isWithin(symbol.range, parent) &&
                isWithin(symbol.nameRange, symbol.range),
            "a symbol has a name, and lies in its parent");
    checkSymbols(symbol.children, symbol.range);
  }
}

void Questioner::ask(const editor::Analysis &analysis) {
  text = analysis.text();
  editor::TextRange all{0, text.size()};
  for (size_t offset = 0; offset <= text.size(); ++offset)
    askAt(analysis, offset);
  checkSymbols(editor::outline(analysis), all);
  for (const editor::Fold &fold : editor::findFolds(analysis))
    require(isWithin(fold.range, all), "a fold lies in the file");
  std::vector<Edit> edits = editor::reformat(analysis);
  for (const editor::Action &action : editor::findActions(analysis, all))
    llvm::append_range(edits, action.edits);
  for (const Edit &edit : edits)
    require(edit.offset + edit.size <= all.end, "an edit lies in the file");
}

int main(int argc, char **argv) {
  TextOverlay files(llvm::vfs::getRealFileSystem());
  frontend::Workspace workspace(files);
  Questioner questioner;
  for (StringRef path : ArrayRef(argv + 1, argv + argc)) {
    std::string whole = editor::Analysis(workspace, path, {}).text().str();
    for (size_t size = 0; size <= whole.size(); ++size) {
      files.set(path, whole.substr(0, size));
      questioner.ask(editor::Analysis(workspace, path, {}));
    }
  }
  llvm::outs() << questioner.completions << " completions, "
               << questioner.hovers << " hovers\n";
  return questioner.faults != 0;
}
