//===- Evaluator.h - Evaluating expressions on one config -----------------===//
#pragma once

#include "cfgc/CEL/Heap.h"
#include "cfgc/CEL/Program.h"
#include "cfgc/IR/Datum.h"

#include "llvm/ADT/StringMap.h"

namespace cfgc::cel {
class Index;

struct Config {
  ir::Message root; ///< It has the program's type.
  StringRef file;
  size_t bytes = 0; ///< The size of its source, with which the limit grows.
};

/// Evaluates the expressions of one program, on one thread. Its results are
/// valid until the next call of setThis or setElement.
class Evaluator {
public:
  explicit Evaluator(const Program &program, Config config = Config());
  ~Evaluator();

  void setThis(const ir::Message &message);
  /// Sets `it`. What was evaluated before the first element stays valid.
  void setElement(const Value &element);

  /// Where the config has the path that \p mention names, or else as much of
  /// the path as it has. The result is invalid if it has none of it.
  SourceLoc locate(const Mention &mention);

  // Each of these evaluates \p node, and returns the error if it fails.

  /// Gives the value of a condition.
  const Error *getBool(const Node &node, bool &holds);
  /// Gives the elements of a list, or the keys of a map.
  const Error *getElements(const Node &node, ArrayRef<Value> &elements);
  /// Gives bytes that two values share exactly if they are equal, even across
  /// configs. They are empty for a value that equals nothing, such as NaN.
  const Error *getKey(const Node &node, std::string &key);
  /// Gives what canonical JSON prints for the value.
  const Error *getDatum(const Node &node, ir::Datum &datum);

  /// The steps that are left for all evaluations together. A caller may keep
  /// several budgets, and put each here in turn.
  Budget &budget() { return heap.budget; }

private:
  /// An arena that is emptied again and again.
  struct Scratch {
    void reuse(Heap &heap);

    Arena arena;
    std::optional<Arena::Mark> start;
  };
  struct Cached {
    std::optional<Value> value;
    const Index *index = nullptr; ///< If `in` has searched it.
  };

  class Operand;

  template <typename Work> const Error *run(const Node &node, Work work);
  LLVM_ATTRIBUTE_NOINLINE Value failAtLimit(PastLimit limit);

  Arena *arenaOfCached(const Node &node);

  // Operations.cpp
  Value evalWhole(const Node &node, Expect expect);
  inline Value eval(const Node &node);
  inline Value evalCondition(const Node &node);
  inline Value evalCollection(const Node &node);
  Value evalLeaf(const Node &node);
  Value evalOnce(const Node &node);
  Value evalSelect(const Node &node);
  Value evalIndex(const Node &node);
  Value evalAggregate(const Node &node);
  Value evalLogic(const Node &node);
  Value evalComparison(const Node &node);
  Value evalIn(const Node &node);
  Value evalMacro(const Node &node);
  Value evalCall(const Node &node);
  Value evalMatches(const Node &node);
  LLVM_ATTRIBUTE_NOINLINE const Index *indexCachedList(const Node &node,
                                                       const Value &list);
  LLVM_ATTRIBUTE_NOINLINE Value failToBe(StringRef expected, const Node &node,
                                         const Value &value);
  LLVM_ATTRIBUTE_NOINLINE Value blame(const Node &node, const Value &result);

  Config config;
  int64_t stepLimit;
  Heap heap;
  Arena lasting; ///< For the cached values.
  Scratch perMessage, perElement;
  ir::Message self;
  std::vector<Value> variables;
  std::vector<Cached> cache;
  SmallVector<unsigned, 4> cachedForThis; ///< Indexes `cache`.
  /// Those that are not literals.
  llvm::StringMap<std::unique_ptr<regex::CompiledPattern>> patterns;
};
} // namespace cfgc::cel
