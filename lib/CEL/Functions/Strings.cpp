//===- Strings.cpp - The functions of strings -----------------------------===//
// Their indices count code points, and the end of a string is an index too.
#include "Collections.h"
#include "Functions/Functions.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Basic/Wording.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::cel;

static constexpr size_t nowhere = StringRef::npos;

/// As `text.find(piece, from)`, which can take quadratic time.
static size_t findPiece(StringRef text, StringRef piece, size_t from = 0) {
  if (piece.empty() || text.empty())
    return piece.empty() ? from : nowhere;
  const void *found = memmem(text.data() + from, text.size() - from,
                             piece.data(), piece.size());
  return found ? static_cast<const char *>(found) - text.data() : nowhere;
}

/// Where the character that starts at \p offset ends.
static size_t skipCharacter(StringRef text, size_t offset) {
  StringRef rest = text.substr(offset + 1).drop_while(isContinuationByte);
  return text.size() - rest.size();
}

/// The offset in bytes of the character at \p index, or nowhere.
static size_t offsetOf(StringRef text, int64_t index) {
  size_t offset = 0;
  for (; index > 0 && offset != text.size(); --index)
    offset = skipCharacter(text, offset);
  return index == 0 ? offset : nowhere;
}

/// The string that a method is called on, which it will go over once.
static StringRef scanReceiver(Arguments args, Heap &heap) {
  heap.chargeScan(args[0].asText());
  return args[0].asText();
}

static Value failToIndex(StringRef text, int64_t index, Heap &heap) {
  return heap.fail("a string of {} has no index {}",
                   countOf(countCodePoints(text), "character"), index);
}

static Value contains(Arguments args, Heap &heap) {
  return Value::ofBool(findPiece(scanReceiver(args, heap), args[1].asText()) !=
                       nowhere);
}

static Value startsWith(Arguments args, Heap &heap) {
  heap.chargeScan(args[1].asText());
  return Value::ofBool(args[0].asText().starts_with(args[1].asText()));
}

static Value endsWith(Arguments args, Heap &heap) {
  heap.chargeScan(args[1].asText());
  return Value::ofBool(args[0].asText().ends_with(args[1].asText()));
}

static Value charAt(Arguments args, Heap &heap) {
  StringRef text = scanReceiver(args, heap);
  size_t offset = offsetOf(text, args[1].asInt());
  if (offset == nowhere)
    return failToIndex(text, args[1].asInt(), heap);
  return Value::ofString(text.slice(offset, skipCharacter(text, offset)));
}

static Value substring(Arguments args, Heap &heap) {
  StringRef text = scanReceiver(args, heap);
  size_t begin = offsetOf(text, args[1].asInt());
  size_t end = args.size() == 3 ? offsetOf(text, args[2].asInt()) : text.size();
  if (begin == nowhere || end == nowhere)
    return failToIndex(text, args[begin == nowhere ? 1 : 2].asInt(), heap);
  if (begin > end)
    return heap.fail("a substring cannot start at {} and end at {}",
                     args[1].asInt(), args[2].asInt());
  return Value::ofString(text.slice(begin, end));
}

template <bool IsLast> static Value indexOf(Arguments args, Heap &heap) {
  StringRef text = scanReceiver(args, heap), piece = args[1].asText();
  size_t from = args.size() == 3 ? offsetOf(text, args[2].asInt())
                : IsLast         ? text.size()
                                 : 0;
  if (from == nowhere)
    return failToIndex(text, args[2].asInt(), heap);
  // A search from the end compares the piece at every offset.
  if (IsLast)
    heap.charge(from * (1 + piece.size() / 64));
  size_t found = IsLast ? text.take_front(from + piece.size()).rfind(piece)
                        : findPiece(text, piece, from);
  return Value::ofInt(
      found == nowhere ? -1 : int64_t(countCodePoints(text.take_front(found))));
}

template <char (*Convert)(char)>
static Value convertCase(Arguments args, Heap &heap) {
  StringRef text = args[0].asText();
  char *converted = heap.allocate<char>(text.size());
  llvm::transform(text, converted, Convert);
  return Value::ofString({converted, text.size()});
}

/// Unicode's property White_Space.
static bool isWhitespace(char32_t c) {
  return (c >= '\t' && c <= '\r') || (c >= 0x2000 && c <= 0x200A) ||
         std::u32string_view(
             U" \u0085\u00A0\u1680\u2028\u2029\u202F\u205F\u3000")
                 .find(c) != nowhere;
}

static Value trim(Arguments args, Heap &heap) {
  StringRef rest = scanReceiver(args, heap);
  const char *begin = nullptr, *end = nullptr;
  while (!rest.empty())
    if (const char *next = rest.begin();
        !isWhitespace(takeCodePoint(rest).value_or(0))) {
      begin = begin ? begin : next;
      end = rest.begin();
    }
  return Value::ofString(begin ? StringRef(begin, end - begin) : "");
}

/// Calls \p visit with the pieces of \p text, cut at up to \p most occurrences
/// of \p separator, or at all if that is negative. An empty separator occurs
/// around every character.
static void forEachPiece(StringRef text, StringRef separator, int64_t most,
                         function_ref<void(StringRef)> visit) {
  size_t begin = 0;
  for (size_t at = findPiece(text, separator); at != nowhere && most != 0;
       most -= most > 0) {
    visit(text.slice(begin, at));
    begin = at + separator.size();
    at = !separator.empty()  ? findPiece(text, separator, begin)
         : at == text.size() ? nowhere
                             : skipCharacter(text, at);
  }
  visit(text.substr(begin));
}

static Value split(Arguments args, Heap &heap) {
  StringRef text = scanReceiver(args, heap), separator = args[1].asText();
  int64_t most = args.size() == 3 ? std::max<int64_t>(args[2].asInt(), -1) : -1;
  SmallVector<Value, 4> pieces;
  // Here an empty separator does not cut at either end.
  if (most != 0)
    forEachPiece(text, separator, most - !separator.empty(),
                 [&](StringRef piece) {
                   heap.chargeMemory(sizeof(Value));
                   if (!piece.empty() || !separator.empty())
                     pieces.push_back(Value::ofString(piece));
                 });
  return makeList(pieces, heap);
}

namespace {
/// Joins pieces of text. It charges for each before it grows.
struct Joiner {
  void add(StringRef piece) {
    StringRef before = std::exchange(isFirst, false) ? "" : separator;
    heap.chargeMemory(4 + before.size() + piece.size());
    text.append(before).append(piece);
  }
  Value result() { return Value::ofString(heap.save(text)); }

  StringRef separator;
  Heap &heap;
  std::string text;
  bool isFirst = true;
};
} // namespace

static Value replace(Arguments args, Heap &heap) {
  Joiner joiner{args[2].asText(), heap};
  forEachPiece(scanReceiver(args, heap), args[1].asText(),
               args.size() == 4 ? args[3].asInt() : -1,
               [&](StringRef piece) { joiner.add(piece); });
  return joiner.result();
}

static Value join(Arguments args, Heap &heap) {
  Joiner joiner{args.size() == 2 ? args[1].asText() : "", heap};
  for (const Value &element : elementsOf(args[0], heap)) {
    if (!element.is(Kind::String))
      return heap.fail("only strings can be joined, not {}",
                       typeNameOf(element));
    joiner.add(element.asText());
  }
  return joiner.result();
}

ArrayRef<Overload> cel::stringFunctions() {
  using enum Kind;
  constexpr Expr::Form method = Expr::Method;
  static constexpr Overload table[] = {
      {"contains", method, {String, String}, Bool, contains},
      {"startsWith", method, {String, String}, Bool, startsWith},
      {"endsWith", method, {String, String}, Bool, endsWith},
      // The evaluator runs these two itself, with a compiled pattern.
      {"matches", method, {String, String}, Bool, nullptr},
      {"matches", Expr::Call, {String, String}, Bool, nullptr},
      {"charAt", method, {String, Int}, String, charAt},
      {"substring", method, {String, Int}, String, substring},
      {"substring", method, {String, Int, Int}, String, substring},
      {"indexOf", method, {String, String}, Int, indexOf<false>},
      {"indexOf", method, {String, String, Int}, Int, indexOf<false>},
      {"lastIndexOf", method, {String, String}, Int, indexOf<true>},
      {"lastIndexOf", method, {String, String, Int}, Int, indexOf<true>},
      {"lowerAscii", method, {String}, String, convertCase<llvm::toLower>},
      {"upperAscii", method, {String}, String, convertCase<llvm::toUpper>},
      {"trim", method, {String}, String, trim},
      {"split", method, {String, String}, List, split},
      {"split", method, {String, String, Int}, List, split},
      {"replace", method, {String, String, String}, String, replace},
      {"replace", method, {String, String, String, Int}, String, replace},
      {"join", method, {List}, String, join},
      {"join", method, {List, String}, String, join}};
  return table;
}
