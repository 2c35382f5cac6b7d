//===- Guess.cpp - Choosing among the messages that fit a file ------------===//
//
// The first round settles the files that only one message fits. The later ones
// weigh each candidate of the other files by what is settled around them, and
// by names. A file with a mistake fits nothing exactly, and takes the nearest
// fit or its neighbours' type, so that `cfgc check` shows the mistake.
//
//===----------------------------------------------------------------------===//
#include "Guess.h"
#include "PathHints.h"
#include "cfgc/Frontend/Header.h"
#include "cfgc/Schema/TypeIndex.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::init;
namespace path = llvm::sys::path;

/// The words of a name in any style, in lower case and without numbers.
static std::vector<std::string> wordsOf(StringRef name) {
  std::string snake = llvm::convertToSnakeFromCamelCase(name);
  SmallVector<StringRef> parts;
  llvm::SplitString(snake, parts, "0123456789_-./ ");
  return {parts.begin(), parts.end()};
}

/// Whether some word is \p word or, as `conf` is of `config`, a short form.
static bool hasWord(ArrayRef<std::string> words, StringRef word) {
  return llvm::any_of(words, [&](StringRef other) {
    return other == word ||
           (std::min(other.size(), word.size()) >= 4 &&
            (other.starts_with(word) || word.starts_with(other)));
  });
}

namespace {
/// A way in which two files are alike, and how much that says about their type.
struct Likeness {
  std::string key;
  double weight;
};

class Guesser {
public:
  Guesser(ArrayRef<Config> configs, const Catalog &catalog)
      : guesses(configs.size()), configs(configs), catalog(catalog) {}

  void followHeader(size_t index, StringRef root, FileSystem &files);
  void run();

  std::vector<Guess> guesses;

private:
  using Support = llvm::SmallMapVector<const Type *, double, 4>;

  void settle(size_t index, const Type *type);
  Support findSupport(const Config &config) const;
  const std::vector<Fit> &bestFitsOf(const Config &config);
  const Type *choose(size_t index, double margin);

  ArrayRef<Config> configs;
  const Catalog &catalog;
  llvm::StringMap<std::vector<Fit>> fitsByShape;
  struct Tally {
    llvm::MapVector<const Type *, unsigned> counts;
    unsigned total = 0;
  };
  llvm::StringMap<Tally> settledByLikeness;
};
} // namespace

static SmallVector<Likeness, 6> likenessesOf(StringRef file) {
  StringRef directory = path::parent_path(file),
            extension = path::extension(file);
  std::vector<std::string> words =
      wordsOf(path::filename(file).split('.').first);
  words.resize(std::max<size_t>(words.size(), 1));
  return {
      {formatText("name {}{}", llvm::join(words, "_"), extension), 4},
      {formatText("directory {}/{}", directory, extension), 3},
      {formatText("first word {}/{}{}", directory, words.front(), extension),
       1},
      {formatText("last word {}{}", words.back(), extension), 1},
      {formatText("parent {}/{}", path::parent_path(directory), extension), 1},
      {formatText("extension {}", extension), 2}};
}

void Guesser::settle(size_t index, const Type *type) {
  guesses[index].type = type;
  guesses[index].candidates.clear();
  for (const Likeness &likeness : likenessesOf(configs[index].path)) {
    Tally &tally = settledByLikeness[likeness.key];
    ++tally.counts[type];
    ++tally.total;
  }
}

/// How much the files that are like \p config speak for each type.
Guesser::Support Guesser::findSupport(const Config &config) const {
  // Files of so many types are not alike at all.
  constexpr size_t maxTypes = 30;
  Support support;
  for (const Likeness &likeness : likenessesOf(config.path))
    if (auto tally = settledByLikeness.find(likeness.key);
        tally != settledByLikeness.end() &&
        tally->second.counts.size() <= maxTypes)
      for (auto [type, count] : tally->second.counts)
        support[type] += likeness.weight * count / tally->second.total;
  return support;
}

/// From 0 to 1, how much of a message's name the path of a file has.
static double weighNames(StringRef file, const Type &type) {
  std::vector<std::string> ofName = wordsOf(path::filename(file)),
                           ofDirectory = wordsOf(path::parent_path(file));
  static const std::vector<std::string> vague =
      wordsOf("config message options params proto settings spec");
  double found = 0, total = 0;
  for (StringRef word : wordsOf(schema::lastPartOf(type.fullName))) {
    double weight = hasWord(vague, word) ? 0.25 : 1;
    found += weight * (hasWord(ofName, word)        ? 1
                       : hasWord(ofDirectory, word) ? 0.4
                                                    : 0);
    total += weight;
  }
  return found / std::max(total, 1.0);
}

/// What speaks for a message apart from the other configs.
static double weigh(const Config &config, const Fit &fit) {
  const Type &type = *fit.type;
  double common = commonDepth(config.path, type.file->path);
  double nearness = std::min(common, 5.0) -
                    0.25 * (double(llvm::count(type.file->path, '/')) - common);
  double coverage =
      double(config.shape.fields.size()) /
      std::max(type.fields.size(), unsigned(config.shape.fields.size()));
  return 6 * weighNames(config.path, type) + nearness + 2 * coverage +
         (type.isField ? 0 : 1.5) + (type.parent ? 0 : 0.5) -
         (fit.missingRequired ? 2 : 0);
}

const std::vector<Fit> &Guesser::bestFitsOf(const Config &config) {
  auto [entry, isNew] = fitsByShape.try_emplace(config.shape.key());
  if (isNew)
    entry->second = catalog.findBestFits(config.shape);
  return entry->second;
}

/// The support of a directory whose other files all have one type.
static constexpr double strongSupport = 3;

/// Whether a fit is more than chance. Many files that are no configs have a
/// line such as `name: "x"`, and a config of an unknown type has some common
/// fields.
static bool isConvincing(const Config &config, const Fit &fit, double support) {
  bool isSurelyConfig = config.isLikely || config.hasPlaceholders ||
                        (config.isNamedAsTemplate && fit.hasBarePlaceholders);
  // A header that leads nowhere may be outdated, or name a type from elsewhere.
  if (StringRef named = schema::lastPartOf(config.headerMessage);
      !named.empty() &&
      nearestName(named, std::array{schema::lastPartOf(fit.type->fullName)})
          .empty())
    return false;
  unsigned evidence = fit.matched + fit.typos;
  if (fit.isExact() && !config.syntaxErrors)
    return evidence >= 2 || isSurelyConfig || support >= 2 ||
           weighNames(config.path, *fit.type) >= 0.5;
  if (support >= strongSupport)
    return evidence != 0 && fit.share() >= (isSurelyConfig ? 0.4 : 0.5);
  return (isSurelyConfig || support >= 2 || config.syntaxErrors <= 2) &&
         fit.matched >= std::max(fit.typos, isSurelyConfig ? 1U : 3U) &&
         evidence >= 2 && fit.share() >= 0.75;
}

/// The type that leads all others by \p margin, or null. Without one, it leaves
/// the candidates in the guess.
const Type *Guesser::choose(size_t index, double margin) {
  const Config &config = configs[index];
  Support support = findSupport(config);
  std::vector<Fit> fits = bestFitsOf(config);
  llvm::erase_if(fits, [&](const Fit &fit) {
    return !isConvincing(config, fit, support.lookup(fit.type));
  });
  if (fits.empty())
    for (auto [type, weight] : support)
      if (Fit near = fit(config.shape, *type);
          weight >= strongSupport && isConvincing(config, near, weight))
        fits.push_back(near);

  // A file among those of one version that fits only another has a mistake. Its
  // path then says as much as neighbours would.
  PathHints hints(config.path);
  for (const Type *type : hints.findRightVersions(fits, catalog))
    if (Fit near = fit(config.shape, *type);
        isConvincing(config, near, strongSupport))
      fits.push_back(near);
  hints.narrow(fits);

  // Of two messages with one name, the one in the larger file is likely a copy.
  std::vector<std::pair<double, const Type *>> ranked;
  for (const Fit &fit : fits)
    ranked.emplace_back(weigh(config, fit) + support.lookup(fit.type) -
                            1e-6 * double(fit.type->file->tree.messages.size()),
                        fit.type);
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const auto &pair) { return pair.first; });
  std::vector<const Type *> &leaders = guesses[index].candidates;
  leaders.clear();
  for (auto [weight, type] : ranked)
    if (ranked[0].first - weight < margin &&
        (leaders.empty() || type->fullName != leaders[0]->fullName))
      leaders.push_back(type);
  return leaders.size() == 1 ? leaders[0] : nullptr;
}

/// Keeps the \p types whose full name is \p name, or else those that end in it.
static void keepBestNamed(std::vector<const Type *> &types, StringRef name) {
  bool isFullName = llvm::any_of(
      types, [&](const Type *type) { return type->fullName == name; });
  llvm::erase_if(types, [&](const Type *type) {
    return isFullName ? type->fullName != name : !type->isNamed(name);
  });
}

void Guesser::followHeader(size_t index, StringRef root, FileSystem &files) {
  const Config &config = configs[index];
  if (config.headerMessage.empty())
    return;
  schema::Sources sources;
  for (StringRef name : config.headerFiles)
    frontend::addHeaderFile(name, joinPath(root, config.path), sources, files);
  if (schema::findWellKnownMessage(config.headerMessage) ||
      (sources.hasFiles() &&
       llvm::all_of(sources.protoFiles, schema::isBuiltinFile))) {
    guesses[index].isImplied = true;
    return;
  }
  std::vector<const Type *> named;
  llvm::copy_if(catalog.findByLastPart(config.headerMessage),
                std::back_inserter(named),
                [](const Type *type) { return !type->enumeration; });
  // Without its file, a header must name just one message.
  if (named.size() > 1 && !sources.hasFiles())
    keepBestNamed(named, config.headerMessage);
  if (!sources.hasFiles() && named.size() == 1 &&
      fit(config.shape, *named[0]).share() < 0.5)
    named.clear();
  guesses[index].isImplied =
      sources.hasFiles() ? !named.empty() : named.size() == 1;
  guesses[index].lacksSchema =
      !sources.hasFiles() && !config.headerFiles.empty() && named.empty();
  if (named.size() == 1)
    settle(index, named[0]);
}

void Guesser::run() {
  // A name's built-in schema stands unless the tree has a message that fits
  // better, such as that of a fork.
  for (auto [index, config] : llvm::enumerate(configs))
    if (config.schemaOfName && !guesses[index].isImplied) {
      const Type &builtin = catalog.findBuiltin(*config.schemaOfName);
      const std::vector<Fit> &fits = bestFitsOf(config);
      if (fits.empty() ||
          fits[0].quality() <= fit(config.shape, builtin).quality() ||
          !isConvincing(config, fits[0], 0)) {
        guesses[index].isImplied = true;
        settle(index, &builtin);
      }
    }

  // Each round decides from what the earlier ones have settled, so the order of
  // the files does not matter. The first margin admits only a sole candidate.
  for (double margin : {1000.0, 4.0, 2.0, 1.0, 0.4, 0.4}) {
    std::vector<std::pair<size_t, const Type *>> decided;
    for (auto [index, guess] : llvm::enumerate(guesses))
      if (!guess.type && !guess.isImplied && configs[index].foreignKind.empty())
        if (const Type *type = choose(index, margin))
          decided.emplace_back(index, type);
    for (auto [index, type] : decided)
      settle(index, type);
  }
}

std::vector<Guess> init::guessTypes(ArrayRef<Config> configs,
                                    const Catalog &catalog, StringRef root,
                                    FileSystem &files) {
  Guesser guesser(configs, catalog);
  for (size_t index = 0; index != configs.size(); ++index)
    guesser.followHeader(index, root, files);
  guesser.run();
  return std::move(guesser.guesses);
}
