//===- Scanner.h - The field to which each word of a text belongs ---------===//
//
// After a syntax error the parser skips text, and the binder skips whatever it
// cannot bind. Those are just the places that matter while a file is being
// typed. A scanner skips nothing: it follows the brackets through the schema,
// and makes the best guess at every word. Each text language has one.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Schema/Schema.h"
#include "cfgc/Syntax/Token.h"

#include <memory>

namespace cfgc::sema {
/// How a language writes a field.
struct Phrase {
  std::string name;
  /// What follows the name, with an editor's tab stops such as `$1`.
  std::string snippet;
  bool mayRepeat = false; ///< Whether one message may name it again.
};

class Scanner {
public:
  enum class Role : uint8_t { Name, Value, Punctuation };

  /// An open message, and the field of it that was named last.
  struct Scope {
    enum State : uint8_t { BeforeName, AfterName, AfterColon, InList };

    const schema::MessageType *type = nullptr; ///< Null if it is unknown.
    const char *bracket = nullptr;             ///< The one that opened it.
    /// Whether its names are the keys of a map, whose entry is `type`.
    bool isMap = false;
    State state = BeforeName;
    StringRef name;                       ///< Without quotes.
    const schema::Field *field = nullptr; ///< Null if the type lacks it.
    /// The type of the field, or the one that the name's type URL stands for.
    const schema::MessageType *content = nullptr;
  };

  struct Input {
    const SourceBuffer &buffer;
    const schema::MessageType *root; ///< Null if the file has no schema.
    /// Where the fix of one of these adds a closing bracket, the scanner takes
    /// that bracket as written.
    ArrayRef<Diagnostic> diagnostics;
  };

  virtual ~Scanner() = default;

  /// The next token. It is empty at the end.
  StringRef peek() const { return next.text(); }
  /// Whether that is a name or a value.
  virtual bool isAtWord() const = 0;
  Role take();

  /// From the root inwards.
  ArrayRef<Scope> scopes() const { return stack; }
  /// Whether every bracket so far has been closed by its own kind.
  virtual bool isBalanced() const {
    return !hasMismatch && stack.size() == 1 && stack[0].state != Scope::InList;
  }
  /// The offset up to which the parser may skip after a syntax error at
  /// \p offset.
  virtual size_t findRecovery(size_t offset) const {
    return text.find('\n', offset);
  }

  /// Whether a comment may come before the next token, if the language has any.
  virtual bool allowsComment() const { return true; }

  /// Gives nothing for a field that the language does not name.
  virtual std::optional<Phrase> spell(const schema::Field &field) const = 0;

protected:
  Scanner(const Input &input, const syntax::GrammarInfo &grammar);

  /// Sets `next` to the first token from \p position on.
  virtual void advanceTo(const char *position) { next = lexFrom(position); }
  /// Whether the next token, which is a word, names a field.
  virtual bool isAtName() const = 0;
  /// Sets the `field` and `content` of a \p scope that has a type and has just
  /// been given its `name`.
  virtual void resolveName(Scope &scope) = 0;
  virtual void takeValue() { takePunctuation(','); }
  virtual void takePunctuation(char character);

  /// Each constructor calls this last.
  void start();
  syntax::Token lexFrom(const char *position) const {
    return grammar.lexSignificant(position, text.end());
  }
  bool isAtLineStart() const {
    return areOnDifferentLines({previousEnd}, next);
  }

  const StringRef text;
  const schema::MessageType *const root;
  SmallVector<Scope, 8> stack;
  syntax::Token next;
  bool hasMismatch = false;

private:
  void takeName();

  const syntax::GrammarInfo grammar;
  const char *previousEnd = nullptr;
  /// The offsets of the brackets that the text lacks, the last one first.
  SmallVector<std::pair<size_t, char>> missingClosers;
};

using ScanFunction = std::unique_ptr<Scanner> (*)(const Scanner::Input &);
std::unique_ptr<Scanner> scanTextProto(const Scanner::Input &input);
std::unique_ptr<Scanner> scanJson(const Scanner::Input &input);

/// The snippet for the body of a message.
inline constexpr StringRef messageSnippet = " {\n\t$0\n}";

/// The tab stop number \p stop for a value of \p field. It offers the values of
/// a bool or a small enum, the latter between \p quote characters.
std::string tabStopFor(const schema::Field &field, unsigned stop,
                       StringRef quote = "");

inline bool isQuoted(StringRef word) {
  return word.starts_with("\"") || word.starts_with("'");
}

/// The text between the quotes of a string, which may lack the second one.
inline StringRef unquote(StringRef word) {
  if (StringRef quote = word.take_front();
      isQuoted(word) && word.consume_front(quote))
    word.consume_back(quote);
  return word;
}
} // namespace cfgc::sema
