//===- NameNumbers.cpp - Telling which of many names are equal ------------===//
#include "cfgc/Basic/NameNumbers.h"
#include "cfgc/Basic/Arena.h"

#include <bit>

using namespace cfgc;

std::vector<uint32_t> NameNumbers::finish() const {
  // Open addressing. A place holds one more than the index of a first name.
  size_t lastPlace = std::bit_ceil(2 * names.size()) - 1;
  Block storage((lastPlace + 1) * sizeof(uint32_t));
  auto *table = reinterpret_cast<uint32_t *>(storage.data());
  std::fill_n(table, lastPlace + 1, 0);
  auto placeOf = [&](size_t index) { return names[index].hash & lastPlace; };

  std::vector<uint32_t> numbers(names.size());
  uint32_t distinct = 0;
  for (size_t index = 0; index != names.size(); ++index) {
    // A look-up is three dependent loads: a place, its name, and that text.
    if (index + 24 < names.size()) {
      __builtin_prefetch(&table[placeOf(index + 24)]);
      uint32_t rival = std::max(table[placeOf(index + 16)], 1U) - 1;
      __builtin_prefetch(&names[rival]);
      __builtin_prefetch(&numbers[rival]);
      if (uint32_t held = table[placeOf(index + 8)]) {
        __builtin_prefetch(names[held - 1].data);
        __builtin_prefetch(names[index + 8].data);
      }
    }
    auto isOther = [&](uint32_t first) {
      return names[first].hash != names[index].hash ||
             (*this)[first] != (*this)[index];
    };
    size_t place = placeOf(index);
    while (table[place] && isOther(table[place] - 1))
      place = (place + 1) & lastPlace;
    if (table[place]) {
      numbers[index] = numbers[table[place] - 1];
    } else {
      table[place] = index + 1;
      numbers[index] = distinct++;
    }
  }
  return numbers;
}
