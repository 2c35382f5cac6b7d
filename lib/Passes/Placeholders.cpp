//===- Placeholders.cpp - Filling in a template ---------------------------===//
#include "cfgc/Passes/Placeholders.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Syntax/Names.h"

#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using namespace cfgc::passes;

void PlaceholderUse::add(const PlaceholderUse &other) {
  filled.insert(other.filled.begin(), other.filled.end());
  left.insert(other.left.begin(), other.left.end());
}

namespace {
struct Placeholder {
  StringRef name() const { return text.drop_front(2).drop_back(); }

  StringRef text;
  char quote = 0; ///< Of the string that it lies in, if any.
  bool isInComment = false;
};
} // namespace

static std::vector<Placeholder> findPlaceholders(StringRef text) {
  std::vector<Placeholder> found;
  for (StringRef next; !(next = syntax::findPlaceholder(text)).empty();
       text = text.drop_front(next.end() - text.begin()))
    found.push_back({next});
  return found;
}

/// Calls back with each of \p placeholders that lies in a token that \p scan
/// finds, and with that token.
static void forEachWithin(CommentScanner scan, StringRef text,
                          MutableArrayRef<Placeholder> placeholders,
                          function_ref<void(Placeholder &, StringRef)> visit) {
  if (!scan || placeholders.empty())
    return;
  scan(text, [&](StringRef token) {
    for (; !placeholders.empty() && placeholders[0].text.begin() < token.end();
         placeholders = placeholders.drop_front())
      if (placeholders[0].text.begin() >= token.begin())
        visit(placeholders[0], token);
  });
}

static bool mayNeedEscapes(StringRef value) {
  return llvm::any_of(value, [](char byte) {
    return uint8_t(byte) < ' ' || StringRef("\\\"'").contains(byte);
  });
}

/// Escapes \p value as both the text format and JSON read it.
static std::string escapeForString(StringRef value, char quote,
                                   StringRef before) {
  std::string escaped;
  for (char byte : value) {
    // A digit would continue an escape such as `\1` that ends just before it.
    bool mayContinueEscape = escaped.empty() && llvm::isHexDigit(byte) &&
                             before.take_back(3).contains('\\');
    if (byte == '\\' || byte == quote)
      escaped += {'\\', byte};
    else if (byte == '\n' || byte == '\t')
      escaped += byte == '\n' ? "\\n" : "\\t";
    else if (uint8_t(byte) < ' ' || mayContinueEscape)
      escaped += formatText("\\u{:04X}", int(byte));
    else
      escaped += byte;
  }
  return escaped;
}

SourceBuffer *passes::expandPlaceholders(SourceBuffer &buffer,
                                         CommentScanner scanStrings,
                                         ArrayRef<Definition> definitions,
                                         PlaceholderUse &use,
                                         DiagnosticEngine &diags) {
  if (definitions.empty())
    return &buffer;
  StringRef text = buffer.text();
  std::vector<Placeholder> placeholders = findPlaceholders(text);
  forEachWithin(
      buffer.scanComments, text, placeholders,
      [](Placeholder &inner, StringRef) { inner.isInComment = true; });

  llvm::SmallDenseMap<StringRef, StringRef, 16> values;
  for (const auto &[name, value] : definitions)
    values[name] = value;

  // Measuring first refuses a huge result before any of it is made.
  size_t size = text.size();
  llvm::erase_if(placeholders, [&](const Placeholder &placeholder) {
    if (placeholder.isInComment)
      return true;
    StringRef name = placeholder.name();
    auto value = values.find(name);
    if (value != values.end()) {
      use.filled.emplace(name);
      size += value->second.size() - placeholder.text.size();
    } else if (use.left.size() < limits::warnings && !use.left.contains(name)) {
      use.left.emplace(
          name, diags.sources().describe(buffer.rangeOf(placeholder.text)));
    }
    return value == values.end();
  });
  if (placeholders.empty())
    return &buffer;
  if (size > limits::inputBytes) {
    diags.report(
        PresumedLoc{buffer.name().str()}, rule::Limit,
        "with its placeholders filled, the input is larger than {} GiB",
        limits::inputBytes >> 30);
    return nullptr;
  }

  // Finding the strings takes as long as parsing, and matters only for escapes.
  if (text.contains('\\') ||
      llvm::any_of(llvm::make_second_range(values), mayNeedEscapes))
    forEachWithin(
        scanStrings, text, placeholders,
        [](Placeholder &inner, StringRef string) { inner.quote = string[0]; });

  std::vector<Edit> edits;
  edits.reserve(placeholders.size());
  for (const Placeholder &placeholder : placeholders) {
    size_t offset = placeholder.text.begin() - text.begin();
    StringRef value = values[placeholder.name()];
    edits.push_back({offset, placeholder.text.size(),
                     placeholder.quote
                         ? escapeForString(value, placeholder.quote,
                                           text.take_front(offset))
                         : value.str()});
  }
  return diags.sources().addEdited(buffer, edits, diags);
}

void passes::checkDefinitions(ArrayRef<Definition> definitions,
                              const PlaceholderUse &use,
                              DiagnosticEngine &diags) {
  std::set<StringRef> seen;
  for (StringRef name : llvm::make_first_range(definitions)) {
    if (use.filled.contains(name) || !seen.insert(name).second)
      continue;
    StringRef nearest = nearestName(name, llvm::make_first_range(use.left));
    if (nearest.empty())
      diags.report(
          {}, rule::UnusedDefinition,
          "-D {0} fills nothing: no input has the placeholder '${{{0}}}'",
          name);
    else
      diags.report(
          use.left.find(nearest)->second, rule::UnusedDefinition,
          Severity::Error,
          "-D {} fills nothing, and this placeholder has no value; did "
          "you mean -D {}?",
          name, nearest);
  }
}
