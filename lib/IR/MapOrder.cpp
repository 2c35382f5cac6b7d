//===- MapOrder.cpp - Sorting a map as canonical JSON does ----------------===//
// Comparing keys where they lie would miss the cache twice a comparison. So a
// record holds a window of its key, and a radix sort moves the window along
// only for keys that it cannot tell apart.
#include "MapOrder.h"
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
constexpr size_t windowSize = 20;

struct Record {
  /// Ranked bytes of the key, the first highest, and zeros after its end. The
  /// entry's index takes the last four.
  std::array<uint64_t, 3> words;

  uint32_t index() const { return uint32_t(words[2]); }
  uint8_t byte(size_t at) const { return words[at / 8] >> (56 - 8 * (at % 8)); }
  bool hasWindowOf(const Record &other) const {
    return words[0] == other.words[0] && words[1] == other.words[1] &&
           words[2] >> 32 == other.words[2] >> 32;
  }
};

class MapSorter {
public:
  MapSorter(const schema::Field &keyField, ArrayRef<Slot> entries)
      : keyField(keyField), entries(entries) {}

  /// Fills \p records, stably sorted. \p spare is as long.
  void sort(Record *records, Record *spare);

  bool haveOneKey(const Record &left, const Record &right) const {
    KeyRoom leftRoom, rightRoom;
    return left.hasWindowOf(right) &&
           keyOf(left.index(), leftRoom) == keyOf(right.index(), rightRoom);
  }

private:
  /// Records whose keys agree before the window, which starts at `offset`.
  struct Bucket {
    MutableArrayRef<Record> records;
    size_t offset;
  };

  const Slot &keySlot(uint32_t index) const {
    return entries[index].children()[0];
  }
  StringRef keyOf(uint32_t index, KeyRoom &room) const {
    return keyField.isText() ? keySlot(index).text()
                             : spellKey(keyField, keySlot(index), room);
  }
  Record load(uint32_t index, size_t offset) const;
  bool isBefore(const Record &left, const Record &right) const;
  void schedule(Bucket bucket);
  void distribute(Bucket bucket, size_t at, Record *spare);
  void moveWindow(Bucket bucket);
  void placeWindow(Bucket bucket);

  const schema::Field &keyField;
  ArrayRef<Slot> entries;
  SmallVector<Bucket> pending;
};
} // namespace

Record MapSorter::load(uint32_t index, size_t offset) const {
  KeyRoom room;
  StringRef window = keyOf(index, room).substr(offset, windowSize);
  const char *bytes = window.data();
  if (keyField.isText() && !keySlot(index).has(Slot::Plain)) {
    room = {};
    llvm::transform(window, room.begin(), utf16Rank);
    bytes = room.data();
  }
  static constexpr std::array<char, 2 * sizeof(Record)> masks = [] {
    std::array<char, 2 * sizeof(Record)> ones{};
    std::fill_n(ones.begin(), windowSize, char(-1));
    return ones;
  }();
  const char *mask = masks.data() + windowSize - window.size();
  auto word = [&](size_t at) {
    using llvm::support::endian::read64be;
    return read64be(bytes + at) & read64be(mask + at);
  };
  return {{word(0), word(8), word(16) | index}};
}

bool MapSorter::isBefore(const Record &left, const Record &right) const {
  if (left.words[0] != right.words[0])
    return left.words[0] < right.words[0];
  if (!left.hasWindowOf(right))
    return left.words < right.words;
  KeyRoom leftRoom, rightRoom;
  return isCanonicallyBefore(keyOf(left.index(), leftRoom),
                             keyOf(right.index(), rightRoom));
}

/// Sorts a small bucket at once, by insertion.
void MapSorter::schedule(Bucket bucket) {
  MutableArrayRef<Record> records = bucket.records;
  if (records.size() > 24)
    return pending.push_back(bucket);
  for (size_t i = 1; i < records.size(); ++i) {
    Record record = records[i];
    Record *place = &records[i];
    for (; place != records.begin() && isBefore(record, place[-1]); --place)
      *place = place[-1];
    *place = record;
  }
}

/// The first byte of the window in which any two records differ.
static size_t findDifference(ArrayRef<Record> records) {
  std::array<uint64_t, 3> differing{};
  for (const Record &record : records)
    for (size_t i = 0; i != 3; ++i)
      differing[i] |= record.words[i] ^ records[0].words[i];
  size_t word = differing[0] ? 0 : differing[1] ? 1 : 2;
  return 8 * word + std::countl_zero(differing[word]) / 8;
}

void MapSorter::distribute(Bucket bucket, size_t at, Record *spare) {
  std::array<uint32_t, 256> next{};
  uint8_t lowest = 255, highest = 0;
  for (const Record &record : bucket.records) {
    uint8_t byte = record.byte(at);
    ++next[byte];
    lowest = std::min(lowest, byte);
    highest = std::max(highest, byte);
  }
  MutableArrayRef<uint32_t> used(&next[lowest], highest - lowest + 1);
  uint32_t start = 0;
  for (uint32_t &count : used)
    start += std::exchange(count, start);
  for (const Record &record : bucket.records)
    spare[next[record.byte(at)]++] = record;
  std::copy_n(spare, bucket.records.size(), bucket.records.begin());

  start = 0;
  for (uint32_t end : used) {
    if (end - start > 1)
      schedule({bucket.records.slice(start, end - start), bucket.offset});
    start = end;
  }
}

/// Goes on with records whose windows are all the same.
void MapSorter::moveWindow(Bucket bucket) {
  size_t offset = bucket.offset + windowSize;
  // Keys that have ended come first, and differ only in their final NULs.
  auto sizeOf = [&](const Record &record) {
    KeyRoom room;
    return std::min(keyOf(record.index(), room).size(), offset + 1);
  };
  auto isShorter = [&](const Record &left, const Record &right) {
    return sizeOf(left) < sizeOf(right);
  };
  // A window that ends in another byte than 0 shows that none has ended yet.
  Record *longer = bucket.records.begin();
  if (longer->byte(windowSize - 1) == 0) {
    llvm::stable_sort(bucket.records, isShorter);
    longer = llvm::partition_point(bucket.records, [&](const Record &record) {
      return sizeOf(record) <= offset;
    });
  }
  placeWindow({{longer, bucket.records.end()}, offset});
}

/// Loads the window behind all that the keys have in common.
void MapSorter::placeWindow(Bucket bucket) {
  if (bucket.records.size() < 2)
    return;
  KeyRoom firstRoom, room;
  StringRef common =
      keyOf(bucket.records[0].index(), firstRoom).substr(bucket.offset);
  for (const Record &record : bucket.records.drop_front()) {
    if (common.empty())
      break;
    prefetchEntries(entries.drop_front(record.index()));
    StringRef key = keyOf(record.index(), room).substr(bucket.offset);
    if (!key.starts_with(common))
      common =
          common.take_front(llvm::mismatch(common, key).first - common.begin());
  }
  bucket.offset += common.size();
  for (Record &record : bucket.records) {
    prefetchEntries(entries.drop_front(record.index()));
    record = load(record.index(), bucket.offset);
  }
  schedule(bucket);
}

void MapSorter::sort(Record *records, Record *spare) {
  for (uint32_t index = 0; index != entries.size(); ++index)
    records[index].words[2] = index;
  placeWindow({{records, entries.size()}, 0});
  while (!pending.empty()) {
    Bucket bucket = pending.pop_back_val();
    if (size_t at = findDifference(bucket.records); at < windowSize)
      distribute(bucket, at, spare);
    else
      moveWindow(bucket);
  }
}

size_t ir::sortMap(const schema::Field &keyField, MutableArrayRef<Slot> entries,
                   function_ref<void(const Slot &, const Slot &)> onRepeat) {
  size_t count = entries.size();
  Block storage(2 * count * sizeof(Record));
  auto *records = reinterpret_cast<Record *>(storage.data());
  MapSorter sorter(keyField, entries);
  sorter.sort(records, records + count);

  auto *sorted = reinterpret_cast<Slot *>(records + count);
  size_t kept = 0;
  for (size_t i = 0; i != count; ++i) {
    __builtin_prefetch(&entries[records[std::min(i + 16, count - 1)].index()]);
    const Slot &entry = entries[records[i].index()];
    if (i + 1 != count && sorter.haveOneKey(records[i], records[i + 1]))
      onRepeat(entry, entries[records[i + 1].index()]);
    else
      sorted[kept++] = entry;
  }
  std::copy_n(sorted, kept, entries.begin());
  return kept;
}
