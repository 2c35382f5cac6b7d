//===- MapOrder.cpp - Sorting a map as canonical JSON does ----------------===//
// A comparison of two keys where they lie would miss the cache twice. So this
// is a most-significant-digit string sort whose digit is a window: 20 bytes of
// a key, copied next to the index of its entry. Each round skips the prefix
// that a group of keys shares, loads the windows behind it, and sorts them
// (WindowSort.cpp). Keys with equal windows form a tie, which is a group of the
// next round. With windows of 4 bytes, it would go like this:
//
//   round 1                            round 2
//   model/[enco]der/b      [deco] 1
//   model/[deco]der   ->   [enco] 0    model/encoder/[b]   ->   [a] 2
//   model/[enco]der/a      [enco] 2    model/encoder/[a]        [b] 0
//
// With std::sort on (8-byte prefix, key), large maps take 2.6 times as long. A
// key that is a number fits in one window, and so needs only one round.
#include "MapOrder.h"
#include "WindowSort.h"
#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;
using namespace cfgc::ir;

namespace {
class StringSorter {
public:
  explicit StringSorter(ArrayRef<Slot> entries) : entries(entries) {}

  /// Fills \p windows, stably sorted.
  void sort(Window *windows);

  bool haveOneKey(const Window &left, const Window &right) const {

    return keyOf(left.index()) == keyOf(right.index());
  }

private:
  /// Keys whose first `offset` bytes are the same.
  struct Tie {
    MutableArrayRef<Window> windows;
    size_t offset;
  };

  const Slot &keySlot(uint32_t index) const {
    return entries[index].keyAndValue()[0];
  }
  StringRef keyOf(uint32_t index) const { return keySlot(index).text(); }
  inline Window load(uint32_t index, StringRef rest) const;
  size_t loadWindows(Tie tie) const;
  void addTie(Tie tie);
  inline void prefetchKeys(uint32_t soon, uint32_t later, uint32_t last) const;
  void breakTie(Tie tie);

  ArrayRef<Slot> entries;
  std::vector<Tie> ties; ///< For the next round.
};
} // namespace

/// The window at the start of \p rest, which is a part of that entry's key.
LLVM_ATTRIBUTE_ALWAYS_INLINE Window StringSorter::load(uint32_t index,
                                                       StringRef rest) const {
  StringRef piece = rest.take_front(Window::size);
  const char *bytes = piece.data();
  std::array<char, sizeof(Window)> ranks;
  if (!keySlot(index).has(Slot::Verbatim)) {
    ranks = {};
    llvm::transform(piece, ranks.begin(), utf16Rank);
    bytes = ranks.data();
  }
  auto word = [&](size_t at) {
    using llvm::support::endian::read64be;
    return read64be(bytes + at) & read64be(maskOfFirst(piece.size()) + at);
  };
  return {{word(0), word(8), word(16) | index}};
}

/// A key is three dependent loads away. This starts one of them for each of
/// three entries that are needed ever later. Without it, large maps take 20%
/// longer.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
StringSorter::prefetchKeys(uint32_t soon, uint32_t later, uint32_t last) const {
  keySlot(soon).prefetch();
  entries[later].prefetch();
  __builtin_prefetch(&entries[last]);
}

/// Loads the windows that follow the common prefix of the keys, and returns
/// their offset.
size_t StringSorter::loadWindows(Tie tie) const {

  StringRef common = keyOf(tie.windows[0].index()).substr(tie.offset);
  size_t stale = 0; // Windows loaded before `common` last shrank.
  for (size_t i = 0; i != tie.windows.size(); ++i) {
    constexpr size_t distance = 24;
    if (ArrayRef<Window> rest = tie.windows.drop_front(i);
        rest.size() > 3 * distance)
      prefetchKeys(rest[distance].index(), rest[2 * distance].index(),
                   rest[3 * distance].index());
    uint32_t index = tie.windows[i].index();
    StringRef key = keyOf(index).substr(tie.offset);
    if (!key.starts_with(common)) {
      common =
          common.take_front(llvm::mismatch(common, key).first - common.begin());
      stale = i;
    }
    tie.windows[i] = load(index, key.drop_front(common.size()));
  }
  size_t offset = tie.offset + common.size();
  for (Window &window : tie.windows.take_front(stale))
    window = load(window.index(), keyOf(window.index()).substr(offset));
  return offset;
}

/// Schedules keys whose windows, which end at the tie's offset, are equal.
void StringSorter::addTie(Tie tie) {
  // Keys that have ended come first, and differ only in their final NULs.
  auto sizeOf = [&](const Window &window) {
    return std::min(keyOf(window.index()).size(), tie.offset + 1);
  };
  if (tie.windows[0].endsInZero()) {
    llvm::stable_sort(tie.windows,
                      [&](const Window &left, const Window &right) {
                        return sizeOf(left) < sizeOf(right);
                      });
    tie.windows = tie.windows.drop_while(
        [&](const Window &window) { return sizeOf(window) <= tie.offset; });
  }
  if (tie.windows.size() > 1)
    ties.push_back(tie);
}

/// Sorts by one window, and leaves the remaining ties to the next round.
void StringSorter::breakTie(Tie tie) {
  size_t offset = loadWindows(tie);
  sortWindows(tie.windows);
  for (MutableArrayRef<Window> rest = tie.windows; !rest.empty();) {
    size_t same = 1;
    while (same != rest.size() && rest[same].hasSameBytesAs(rest[0]))
      ++same;
    if (same > 1)
      addTie({rest.take_front(same), offset + Window::size});
    rest = rest.drop_front(same);
  }
}

void StringSorter::sort(Window *windows) {
  for (uint32_t index = 0; index != entries.size(); ++index)
    windows[index].words[2] = index;
  breakTie({{windows, entries.size()}, 0});
  while (!ties.empty()) {
    std::vector<Tie> round = std::exchange(ties, {});
    for (ArrayRef<Tie> rest = round; !rest.empty();) {
      // Most ties have two or three keys, so prefetching goes from tie to tie.
      constexpr size_t distance = 4;
      for (size_t key = 0; key != 3 && rest.size() > 3 * distance; ++key) {
        auto indexIn = [&](size_t tie) {
          return rest[tie].windows.take_front(key + 1).back().index();
        };
        prefetchKeys(indexIn(distance), indexIn(2 * distance),
                     indexIn(3 * distance));
      }
      breakTie(rest.consume_front());
    }
  }
}

/// A window that sorts as the decimal text of \p key does: by its sign, by its
/// digits with zeros appended, and then by how many it has.
static Window windowOfNumber(const Slot &key, bool isSigned, uint32_t index) {
  bool isNegative = isSigned && int64_t(key.payload) < 0;
  uint64_t magnitude = isNegative ? -key.payload : key.payload;
  // 1233 / 2^12 is just below the decimal logarithm of 2.
  unsigned digits = std::bit_width(magnitude | 1) * 1233 >> 12;
  digits += (magnitude | 1) >= powersOfTen[digits];
  // Twenty digits take 67 bits.
  auto padded =
      static_cast<unsigned __int128>(magnitude) * powersOfTen[20 - digits]
      << 60;
  return {{uint64_t{!isNegative} << 63 | uint64_t(padded >> 64),
           uint64_t(padded) | digits, index}};
}

size_t ir::sortMap(const schema::Field &keyField, MutableArrayRef<Slot> entries,
                   Block &scratch,
                   function_ref<void(const Slot &, const Slot &)> onDuplicate) {
  size_t count = entries.size();
  assert(scratch.size() >= count * mapScratchBytes);
  static_assert(mapScratchBytes == sizeof(Window));
  auto *windows = reinterpret_cast<Window *>(scratch.data());
  StringSorter strings(entries);
  if (keyField.isText()) {
    strings.sort(windows);
  } else {
    for (auto [index, entry] : llvm::enumerate(entries))
      windows[index] = windowOfNumber(
          entry.keyAndValue()[0], keyField.kind != schema::Kind::UInt64, index);
    sortWindows({windows, count});
  }

  // The sorted entries overwrite the windows that have already been read.
  char *sorted = scratch.data();
  size_t kept = 0;
  for (size_t i = 0; i != count; ++i) {
    constexpr size_t distance = 48;
    if (i + distance < count)
      __builtin_prefetch(&entries[windows[i + distance].index()]);
    const Slot &entry = entries[windows[i].index()];
    if (i + 1 != count && windows[i].hasSameBytesAs(windows[i + 1]) &&
        (!keyField.isText() || strings.haveOneKey(windows[i], windows[i + 1])))
      onDuplicate(entry, entries[windows[i + 1].index()]);
    else
      std::memcpy(sorted + kept++ * sizeof(Slot), &entry, sizeof(Slot));
  }
  std::memcpy(entries.data(), sorted, kept * sizeof(Slot));
  return kept;
}
