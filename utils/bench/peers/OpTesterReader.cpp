//===- OpTesterReader.cpp - Op-tester configs, read with an istream -------===//
//
//   optest-reader FILE
//
// The method of Paddle's reader: split at whitespace, check nothing, keep every
// config, and cut dims and read offsets through string streams. Prints only a
// few totals, which show that it read what cfgc read.
//
//===----------------------------------------------------------------------===//

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <numeric>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace {
struct Input {
  std::string name, dtype, initializer, filename;
  std::vector<int64_t> dims;
  std::vector<std::vector<int64_t>> lod;
};

struct Config {
  std::string opType;
  std::vector<Input> inputs;
  std::unordered_map<std::string, std::string> attrs;
  int deviceId = -1, repeat = 1, profile = 0, printDebugString = 0;
};
} // namespace

/// Reads a key or a value, less the `:` or `;` that ends it.
static std::string readWord(std::istream &in) {
  std::string word;
  in >> word;
  if (word.ends_with(':') || word.ends_with(';'))
    word.pop_back();
  return word;
}

/// Calls \p readValue with each key up to the block's `}`.
template <typename Callback>
static void readBlock(std::istream &in, Callback readValue) {
  for (std::string key = readWord(in); in && key != "}"; key = readWord(in))
    if (key != "{")
      readValue(key);
}

static std::vector<int64_t> readDims(std::istream &in) {
  std::vector<int64_t> dims;
  std::istringstream word(readWord(in));
  for (std::string dim; std::getline(word, dim, 'x');)
    dims.push_back(std::stoi(dim));
  return dims;
}

static std::vector<int64_t> splitOffsets(const std::string &text) {
  std::vector<int64_t> offsets;
  for (size_t start = 0; start < text.size();) {
    size_t end = std::min(text.find(',', start), text.size());
    std::istringstream(text.substr(start, end - start)) >>
        offsets.emplace_back();
    start = end + 1;
  }
  return offsets;
}

static std::vector<std::vector<int64_t>> readLod(std::istream &in) {
  std::string text;
  while (in && !text.ends_with("}}"))
    text += readWord(in);
  std::vector<std::vector<int64_t>> levels;
  for (size_t open = 1; text[open] == '{';) {
    size_t close = text.find('}', open);
    levels.push_back(splitOffsets(text.substr(open + 1, close - open - 1)));
    open = close + 1;
  }
  return levels;
}

static Input readInput(std::istream &in) {
  Input input;
  readBlock(in, [&](const std::string &key) {
    if (key == "name")
      input.name = readWord(in);
    else if (key == "dtype")
      input.dtype = readWord(in);
    else if (key == "initializer")
      input.initializer = readWord(in);
    else if (key == "filename")
      input.filename = readWord(in);
    else if (key == "dims")
      input.dims = readDims(in);
    else if (key == "lod")
      input.lod = readLod(in);
  });
  return input;
}

static Config readConfig(std::istream &in) {
  Config config;
  readBlock(in, [&](const std::string &key) {
    if (key == "op_type")
      in >> config.opType;
    else if (key == "input")
      config.inputs.push_back(readInput(in));
    else if (key == "attrs")
      readBlock(in, [&](const std::string &name) {
        config.attrs[name] = readWord(in);
      });
    else if (key == "device_id")
      in >> config.deviceId;
    else if (key == "repeat")
      in >> config.repeat;
    else if (key == "profile")
      in >> config.profile;
    else if (key == "print_debug_string")
      in >> config.printDebugString;
  });
  return config;
}

static int64_t sum(const std::vector<int64_t> &numbers) {
  return std::reduce(numbers.begin(), numbers.end());
}

int main(int argc, char **argv) {
  std::ifstream in(argc == 2 ? argv[1] : "");
  if (!in) {
    std::cerr << "usage: optest-reader FILE\n";
    return 2;
  }
  std::vector<Config> configs;
  for (std::string word; in >> word;)
    if (word == "{")
      configs.push_back(readConfig(in));

  int64_t attrs = 0, repeats = 0, dims = 0, offsets = 0;
  for (const Config &config : configs) {
    attrs += config.attrs.size();
    repeats += config.repeat;
    for (const Input &input : config.inputs) {
      dims += sum(input.dims);
      for (const std::vector<int64_t> &level : input.lod)
        offsets += sum(level);
    }
  }
  std::cout << configs.size() << ' ' << attrs << ' ' << repeats << ' ' << dims
            << ' ' << offsets << std::endl;
  std::_Exit(0); // Freeing the configs is no part of reading them.
}
