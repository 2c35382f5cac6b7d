//===- MapOrder.cpp - Sorting a map as canonical JSON does ----------------===//
// Comparing keys where they lie would miss the cache twice a comparison. So the
// sort works on a window of each key, and moves the window along only for keys
// that it cannot tell apart.
#include "MapOrder.h"
#include "WindowSort.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;
using namespace cfgc::ir;

StringRef ir::spellKey(const schema::Field &keyField, const Slot &key,
                       KeyRoom &room) {
  if (keyField.isText())
    return key.text();
  char *end =
      keyField.kind == schema::Kind::Bool
          ? llvm::copy(StringRef(key.payload ? "true" : "false"), room.data())
      : keyField.kind == schema::Kind::UInt64
          ? writeUnsigned(key.payload, room.data())
          : writeSigned(int64_t(key.payload), room.data());
  return {room.data(), size_t(end - room.data())};
}

namespace {
class MapSorter {
public:
  MapSorter(const schema::Field &keyField, ArrayRef<Slot> entries)
      : keyField(keyField), entries(entries) {}

  /// Fills \p windows, stably sorted.
  void sort(Window *windows);

  bool haveOneKey(const Window &left, const Window &right) const {
    KeyRoom leftRoom, rightRoom;
    return left.showsSameAs(right) &&
           keyOf(left.index(), leftRoom) == keyOf(right.index(), rightRoom);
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
  StringRef keyOf(uint32_t index, KeyRoom &room) const {
    return keyField.isText() ? keySlot(index).text()
                             : spellKey(keyField, keySlot(index), room);
  }
  inline Window load(uint32_t index, StringRef rest) const;
  inline void prefetch(uint32_t soon, uint32_t later, uint32_t last) const;
  size_t placeWindows(Tie tie) const;
  void addTie(Tie tie);
  inline void prefetchTies(ArrayRef<Tie> rest) const;
  void breakTie(Tie tie);

  const schema::Field &keyField;
  ArrayRef<Slot> entries;
  std::vector<Tie> ties; ///< For the next round.
};
} // namespace

/// The window at the start of \p rest, which is a part of that entry's key.
LLVM_ATTRIBUTE_ALWAYS_INLINE Window MapSorter::load(uint32_t index,
                                                    StringRef rest) const {
  StringRef shown = rest.take_front(Window::size);
  const char *bytes = shown.data();
  std::array<char, sizeof(Window)> ranks;
  if (keyField.isText() && !keySlot(index).has(Slot::Plain)) {
    ranks = {};
    llvm::transform(shown, ranks.begin(), utf16Rank);
    bytes = ranks.data();
  }
  auto word = [&](size_t at) {
    using llvm::support::endian::read64be;
    return read64be(bytes + at) & read64be(maskOfFirst(shown.size()) + at);
  };
  return {{word(0), word(8), word(16) | index}};
}

/// A key is three dependent loads away. Asks for one of them for each of three
/// entries that will be needed ever later.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
MapSorter::prefetch(uint32_t soon, uint32_t later, uint32_t last) const {
  keySlot(soon).prefetch();
  entries[later].prefetch();
  __builtin_prefetch(&entries[last]);
}

/// Loads the windows behind all that the keys have in common, and returns their
/// offset.
size_t MapSorter::placeWindows(Tie tie) const {
  KeyRoom firstRoom, room;
  StringRef common =
      keyOf(tie.windows[0].index(), firstRoom).substr(tie.offset);
  size_t stale = 0; // Those that were loaded before `common` last shrank.
  for (size_t i = 0; i != tie.windows.size(); ++i) {
    if (ArrayRef<Window> ahead = tie.windows.drop_front(i); ahead.size() > 72)
      prefetch(ahead[24].index(), ahead[48].index(), ahead[72].index());
    uint32_t index = tie.windows[i].index();
    StringRef key = keyOf(index, room).substr(tie.offset);
    if (!key.starts_with(common)) {
      common =
          common.take_front(llvm::mismatch(common, key).first - common.begin());
      stale = i;
    }
    tie.windows[i] = load(index, key.drop_front(common.size()));
  }
  size_t offset = tie.offset + common.size();
  for (Window &window : tie.windows.take_front(stale))
    window = load(window.index(), keyOf(window.index(), room).substr(offset));
  return offset;
}

/// Takes keys whose windows, which end at the tie's offset, show the same.
void MapSorter::addTie(Tie tie) {
  // Keys that have ended come first, and differ only in their final NULs.
  auto sizeOf = [&](const Window &window) {
    KeyRoom room;
    return std::min(keyOf(window.index(), room).size(), tie.offset + 1);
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

/// Most ties are of a few keys, so the look-ahead goes from tie to tie.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
MapSorter::prefetchTies(ArrayRef<Tie> rest) const {
  if (rest.size() <= 12)
    return;
  for (size_t place = 0; place != 4; ++place) {
    auto indexIn = [&](const Tie &tie) {
      return tie.windows[std::min(place, tie.windows.size() - 1)].index();
    };
    prefetch(indexIn(rest[4]), indexIn(rest[8]), indexIn(rest[12]));
  }
}

/// Sorts by one window, and leaves what that cannot tell to the next round.
void MapSorter::breakTie(Tie tie) {
  size_t offset = placeWindows(tie);
  sortWindows(tie.windows);
  for (MutableArrayRef<Window> rest = tie.windows; !rest.empty();) {
    size_t same = 1;
    while (same != rest.size() && rest[same].showsSameAs(rest[0]))
      ++same;
    if (same > 1)
      addTie({rest.take_front(same), offset + Window::size});
    rest = rest.drop_front(same);
  }
}

void MapSorter::sort(Window *windows) {
  for (uint32_t index = 0; index != entries.size(); ++index)
    windows[index].words[2] = index;
  breakTie({{windows, entries.size()}, 0});
  while (!ties.empty()) {
    std::vector<Tie> round = std::exchange(ties, {});
    for (ArrayRef<Tie> rest = round; !rest.empty();) {
      prefetchTies(rest);
      breakTie(rest.consume_front());
    }
  }
}

size_t ir::sortMap(const schema::Field &keyField, MutableArrayRef<Slot> entries,
                   Block &scratch,
                   function_ref<void(const Slot &, const Slot &)> onRepeat) {
  size_t count = entries.size();
  assert(scratch.size() >= count * mapScratchBytes);
  static_assert(mapScratchBytes == sizeof(Window));
  auto *windows = reinterpret_cast<Window *>(scratch.data());
  MapSorter sorter(keyField, entries);
  sorter.sort(windows);

  // The sorted entries take the place of the windows that are done with.
  char *sorted = scratch.data();
  size_t kept = 0;
  for (size_t i = 0; i != count; ++i) {
    __builtin_prefetch(&entries[windows[std::min(i + 48, count - 1)].index()]);
    const Slot &entry = entries[windows[i].index()];
    if (i + 1 != count && sorter.haveOneKey(windows[i], windows[i + 1]))
      onRepeat(entry, entries[windows[i + 1].index()]);
    else
      std::memcpy(sorted + kept++ * sizeof(Slot), &entry, sizeof(Slot));
  }
  std::memcpy(entries.data(), sorted, kept * sizeof(Slot));
  return kept;
}
