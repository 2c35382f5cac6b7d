//===- TextScanner.h - The field to which each word of a text belongs -----===//
//
// After a syntax error the parser skips text, and the binder skips whatever it
// cannot bind. Those are just the places that matter while a file is being
// typed. The scanner skips nothing: it follows the brackets through the schema,
// and makes the best guess at every word.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Schema/Schema.h"
#include "cfgc/Syntax/Token.h"

namespace cfgc::sema {

class TextScanner {
public:
  enum class Role : uint8_t { Name, Value, Punctuation };

  /// An open message, and the field of it that was named last.
  struct Scope {
    enum State : uint8_t { BeforeName, AfterName, AfterColon, InList };

    const schema::MessageType *type = nullptr; ///< Null if it is unknown.
    State state = BeforeName;
    StringRef name;
    const schema::Field *field = nullptr; ///< Null if the type lacks it.
    /// The type of the field, or the one that the name's type URL stands for.
    const schema::MessageType *content = nullptr;
  };

  /// \p buffer is in text format. Where the fix of one of \p diagnostics adds a
  /// closing bracket to it, the scanner takes that bracket as written.
  TextScanner(const SourceBuffer &buffer, const schema::MessageType &root,
              ArrayRef<Diagnostic> diagnostics);

  /// The next token, or a whole name in brackets. It is empty at the end.
  StringRef peek() const { return next.text(); }
  /// Whether that is a name or a value.
  bool isAtWord() const;
  Role take();

  /// From the root inwards.
  ArrayRef<Scope> scopes() const { return stack; }
  /// Whether every bracket so far has been closed by its own kind.
  bool isBalanced() const {
    return !hasMismatch && stack.size() == 1 && stack[0].state != Scope::InList;
  }

private:
  syntax::Token lexFrom(const char *position) const;
  void advanceTo(const char *position);
  bool isName(syntax::Token token) const;
  void takeName(StringRef name);
  void takePunctuation(char character);

  StringRef text;
  const syntax::GrammarInfo grammar;
  SmallVector<Scope, 8> stack;
  syntax::Token next;
  const char *previousEnd = nullptr;
  /// The offsets of the brackets that the text lacks, the last one first.
  SmallVector<std::pair<size_t, char>> missingClosers;
  bool hasMismatch = false;
};

} // namespace cfgc::sema
