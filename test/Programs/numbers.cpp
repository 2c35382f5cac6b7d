//===- numbers.cpp - The fast paths for numbers against the library -------===//
// With --all-floats it checks every float, which takes some minutes.
#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Syntax/Literals.h"

#include <charconv>
#include <cmath>
#include <cstdio>
#include <random>

using namespace cfgc;

static void require(bool holds, const char *what, const std::string &text) {
  if (holds)
    return;
  std::printf("%s: %s\n", what, text.c_str());
  std::exit(1);
}

template <typename T>
static std::string write(char *(*writer)(T, char *), T value) {
  char text[numberRoom];
  return {text, writer(value, text)};
}

/// The significant digits of a number in any layout.
static std::string digitsOf(StringRef text) {
  std::string digits = text.split('e').first.str();
  llvm::erase_if(digits, [](char c) { return c == '-' || c == '.'; });
  return StringRef(digits).trim('0').str();
}

template <typename T>
static void checkWriting(char *(*writer)(T, char *), T value) {
  if (!std::isfinite(value))
    return;
  std::string text = write(writer, value);
  double parsed = 0;
  std::from_chars(text.data(), text.data() + text.size(), parsed);
  require(T(parsed) == value, "does not read back", text);
  double magnitude = std::abs(parsed);
  require(StringRef(text).contains('e') ==
                  (magnitude >= 1e21 || (magnitude != 0 && magnitude < 1e-6)) &&
              !StringRef(text).contains("e-0"),
          "has the wrong layout", text);
  char expected[numberRoom];
  char *end = std::to_chars(expected, std::end(expected), value,
                            std::chars_format::scientific)
                  .ptr;
  require(digitsOf(text) == digitsOf({expected, size_t(end - expected)}),
          "is not the shortest", text);
}

static void checkReading(const std::string &text, Arena &arena) {
  // Digits behind the spelling must not count.
  StringRef spelling = arena.save(text + "77777777").drop_back(8);
  require(syntax::decodeFloat(spelling) == std::strtod(text.c_str(), nullptr),
          "is misread", text);
  if (spelling.find_first_not_of("0123456789") == StringRef::npos)
    require(syntax::decodeInteger(spelling) == std::stoull(text), "is misread",
            text);
}

/// Read through a double, the first one's shortest digits give the second.
static constexpr uint32_t doubleRoundedFloats[] = {0x15AE43FD, 0x15AE43FE};

static void checkAllFloats() {
  parallelFor(1 << 16, /*jobs=*/0, [](size_t high) {
    for (uint32_t low = 0; low != 1 << 16; ++low)
      if (uint32_t bits = high << 16 | low;
          !llvm::is_contained(doubleRoundedFloats, bits & INT32_MAX))
        checkWriting(writeFloat, std::bit_cast<float>(bits));
  });
}

int main(int argc, char **argv) {
  if (argc > 1 && StringRef(argv[1]) == "--all-floats")
    checkAllFloats();
  std::mt19937_64 random(1);
  Arena arena;
  for (int round = 0; round != 50000; ++round) {
    uint64_t integer = random() >> random() % 64;
    std::string text = std::to_string(integer);
    require(write(writeUnsigned, integer) == text, "is miswritten", text);
    auto negated = int64_t(-integer);
    require(write(writeSigned, negated) == std::to_string(negated),
            "is miswritten", text);
    checkReading(text, arena);
    text.insert(random() % (text.size() + 1), ".");
    if (random() % 4 == 0)
      text += "e" + std::to_string(int(random() % 700) - 350);
    checkReading(text, arena);

    char scientific[numberRoom];
    std::snprintf(scientific, sizeof scientific, "%#.*e", round % 17,
                  std::ldexp(double(random()), int(random() % 160) - 140));
    checkReading(scientific, arena);

    char fixed[64];
    std::snprintf(fixed, sizeof fixed, "%.*f", 7 + round % 20,
                  std::ldexp(double(random()), int(random() % 60) - 94));
    checkReading(fixed, arena);

    double typed = double(random() % powersOfTen[random() % 17]) /
                   double(powersOfTen[random() % 12]);
    checkWriting(writeDouble, typed);
    checkWriting(writeFloat, float(typed));

    double value = std::strtod(text.c_str(), nullptr);
    checkWriting(writeDouble, value);
    checkWriting(writeFloat, syntax::narrowToFloat(-value));
    checkWriting(writeDouble, std::bit_cast<double>(random()));
    checkWriting(writeFloat, std::bit_cast<float>(uint32_t(random())));
  }
  // These lie on, or just beside, halfway between two doubles.
  for (const char *text :
       {"67108864.00000000745", "67108864.00000000746",
        "0.000000000000000000000000", "9.999999999999999999"})
    checkReading(text, arena);
  // The gap below a power of two is half of that above it.
  for (int exponent = -40; exponent != 40; ++exponent)
    for (int step = -2; step <= 2; ++step)
      checkWriting(writeFloat,
                   std::bit_cast<float>(((127 + exponent) << 23) + step));
  // The layout changes at these powers of ten, and where integers get inexact.
  for (double edge : {1e-7, 1e-6, 1e7, 0x1p24, 0x1p53, 1e20, 1e21, 1e100})
    for (int step = -2; step <= 2; ++step) {
      checkWriting(writeDouble,
                   std::bit_cast<double>(std::bit_cast<uint64_t>(edge) + step));
      checkWriting(
          writeFloat,
          std::bit_cast<float>(
              std::bit_cast<uint32_t>(syntax::narrowToFloat(edge)) + step));
    }
  for (uint32_t bits : doubleRoundedFloats) {
    std::string text = write(writeFloat, std::bit_cast<float>(bits));
    require(std::bit_cast<uint32_t>(float(std::stod(text))) == bits,
            "does not read back", text);
  }
}
