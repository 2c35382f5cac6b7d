//===- Acceleration.h - TFLite's lists of tests to accelerate -------------===//
#pragma once

#include "cfgc/Basic/Budget.h"

#include "cfgc/Dialect/Dialect.h"

namespace cfgc::dialect::acceleration {
namespace rule {
using namespace cfgc::rule;
#define RULE CFGC_DEFINE_RULE
#include "Rules.def"
} // namespace rule

/// What TFLite drops from the start of a line.
inline constexpr llvm::StringLiteral indentation = " \t\v\f\r";

/// A pattern or a value.
struct Text {
  /// The range of a piece of `text`, or just `loc` if the source escapes the
  /// text, as JSON does.
  SourceRange rangeOf(StringRef piece, const SourceManager &sources) const;

  StringRef text;
  SourceLoc loc;
};

/// One rule of a list. (A `Rule` is a kind of diagnostic.)
struct Entry {
  Text pattern;
  Text value;
  SourceLoc loc;
  bool denies;
};

Entry entryOf(ir::Value element);
std::vector<Entry> entriesOf(ir::Message config);

ir::Message read(SourceBuffer &buffer, const schema::MessageType &type,
                 const sema::Context &context);
void parse(SourceBuffer &buffer, syntax::NodeSink &sink,
           syntax::ParseContext context);
void scanComments(StringRef text, function_ref<void(StringRef)> onComment);
std::unique_ptr<sema::Scanner> scan(const sema::Scanner::Input &input);
bool resembles(StringRef text);

/// What a word processor made of the `-` at the start of \p pattern, if any.
StringRef leadingDashOf(StringRef pattern);

enum class PatternState : uint8_t {
  Valid,
  Cut,     ///< Reported, yet valid, so it does match.
  Unusable ///< It never matches.
};

/// Reports the errors of the rules of one list; unless linting, only limits.
class PatternChecker {
public:
  explicit PatternChecker(const sema::Context &context)
      : diags(context.diags), isLinting(context.isLinting) {}

  PatternState check(const Entry &entry);

private:
  std::optional<size_t> findValidEnd(const Entry &entry);

  DiagnosticEngine &diags;
  bool isLinting;
  Budget budget{400'000'000};
};

void check(const Unit &unit);
emit::Report match(ArrayRef<Unit> units, ArrayRef<StringRef> ids);

/// The list as a text from which TFLite reads the same rules, if there is one.
std::vector<emit::TextConstant> headerConstants(const Unit &unit);
} // namespace cfgc::dialect::acceleration
