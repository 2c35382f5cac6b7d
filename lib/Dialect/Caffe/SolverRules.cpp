//===- SolverRules.cpp - The rules for a solver ---------------------------===//
#include "Caffe.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::caffe;

namespace {
class SolverCheck : Findings {
public:
  explicit SolverCheck(const Unit &unit)
      : Findings(unit.context.diags), solver(unit.root),
        isStockCaffe(unit.hasBuiltinSchema) {}

  void run() {
    checkTrainNet();
    checkTestNets();
    checkLrPolicy();
    checkLrSchedule();
    checkType();
    checkValues();
  }

private:
  void checkTrainNet();
  void checkTestNets();
  void checkLrPolicy();
  void checkLrSchedule();
  void checkType();
  void checkValues();
  void checkChoice(ir::Value value, ArrayRef<StringRef> choices,
                   const Rule &rule);

  /// A solver that only tests never computes an update.
  bool trains() const { return solver["max_iter"].asInt() > 0; }
  SourceLoc locOf(ir::Value value) const {
    return value ? value.loc() : solver.loc();
  }

  ir::Message solver;
  bool isStockCaffe;
};
} // namespace

/// Forks add choices, so only the built-in schema is held to these.
void SolverCheck::checkChoice(ir::Value value, ArrayRef<StringRef> choices,
                              const Rule &rule) {
  if (isStockCaffe && value && !llvm::is_contained(choices, value.asString()))
    report(value.loc(), rule, "'{}' cannot be '{}'", value.field()->name,
           value.asString())
        .suggest(value.asString(), choices)
        .note(value.loc(), "BVLC Caffe has {}", joinQuoted(choices, "and"));
}

void SolverCheck::checkTrainNet() {
  static constexpr StringRef names[] = {"net", "net_param", "train_net",
                                        "train_net_param"};
  SmallVector<std::pair<SourceLoc, StringRef>> given;
  for (StringRef name : names)
    if (ir::Value net = solver[name])
      given.emplace_back(net.loc(), name);
  llvm::sort(given);
  if (given.empty())
    report(solver.loc(), rule::CaffeSolverNet,
           "the solver has no net to train; give it {}", joinQuoted(names));
  if (given.size() > 1)
    report(given[1].first, rule::CaffeSolverNet,
           "the solver trains one net, but has both '{}' and '{}'",
           given[0].second, given[1].second)
        .note(given[0].first, "'{}' is given here", given[0].second);
}

void SolverCheck::checkTestNets() {
  const Rule &rule = rule::CaffeSolverTest;
  ir::Values iters = solver.all("test_iter");
  ir::Values states = solver.all("test_state");
  size_t nets =
      solver.all("test_net").size() + solver.all("test_net_param").size();
  // Each further `test_iter` makes a test net of the one for both phases.
  bool hasGenericNet = solver["net"] || solver["net_param"];
  if (iters.size() < nets || (iters.size() > nets && !hasGenericNet))
    report(locOf(iters[iters.size() > nets ? nets : 0]), rule,
           "the solver has {} 'test_iter' for {}; it needs one for each",
           iters.size(), countOrNo(nets, "test net"));
  if (!states.empty() && states.size() != iters.size())
    report(states.loc(), rule,
           "the solver has {} 'test_state' for {} 'test_iter'; it needs one "
           "for each, or none",
           states.size(), iters.size());
  if (ir::Value interval = solver["test_interval"];
      !iters.empty() && interval.asInt() <= 0)
    report(locOf(interval), rule,
           "a solver with a 'test_iter' needs a positive 'test_interval'");
}

void SolverCheck::checkLrPolicy() {
  if (!trains())
    return;
  const Rule &rule = rule::CaffeLrPolicy;
  ir::Value policy = solver["lr_policy"];
  StringRef name = policy.asString();
  if (!policy)
    report(solver.loc(), rule,
           "the solver has no 'lr_policy'; 'fixed' keeps the rate as it is")
        .suggestFix(
            edit(solver["max_iter"]).insertBefore("lr_policy: \"fixed\""));
  checkChoice(policy,
              {"exp", "fixed", "inv", "multistep", "poly", "sigmoid", "step"},
              rule);
  if (ir::Value size = solver["stepsize"];
      llvm::is_contained({"step", "sigmoid"}, name) && size.asInt() <= 0)
    report(locOf(size), rule, "the policy '{}' needs a positive 'stepsize'",
           name);
  if (ir::Value gamma = solver["gamma"];
      llvm::is_contained({"exp", "inv", "multistep", "sigmoid", "step"},
                         name) &&
      gamma.asDouble() < 0)
    report(locOf(gamma), rule, "the policy '{}' refuses a negative 'gamma'",
           name);
}

void SolverCheck::checkLrSchedule() {
  const Rule &rule = rule::CaffeLrSchedule;
  ir::Value policy = solver["lr_policy"];
  StringRef name = policy.asString();
  if (name == "multistep" && solver.all("stepvalue").empty())
    report(solver.loc(), rule,
           "the policy 'multistep' has no 'stepvalue', so the learning rate "
           "never changes");
  if (ir::Value gamma = solver["gamma"];
      llvm::is_contained({"step", "multistep", "exp"}, name) &&
      gamma.asDouble() == 0)
    report(locOf(gamma), rule,
           "the policy '{}' multiplies by 'gamma', which is {}, so the "
           "learning rate drops to 0",
           name, gamma ? "0" : "not set");
}

void SolverCheck::checkType() {
  const Rule &rule = rule::CaffeSolverType;
  ir::Value type = solver["type"];
  ir::Value legacy = solver["solver_type"];
  if (type && legacy)
    report(std::max(type.loc(), legacy.loc()), rule,
           "the solver has both 'type' and the older 'solver_type'")
        .suggestFix(edit(legacy).remove());
  checkChoice(type,
              {"AdaDelta", "AdaGrad", "Adam", "Nesterov", "RMSProp", "SGD"},
              rule);

  StringRef name = legacy ? legacy.enumName() : type.asString();
  bool isAdaGrad = name == (legacy ? "ADAGRAD" : "AdaGrad");
  bool isRmsProp = name == (legacy ? "RMSPROP" : "RMSProp");
  if (ir::Value momentum = solver["momentum"];
      (isAdaGrad || isRmsProp) && momentum.asDouble() != 0)
    report(locOf(momentum), rule, "'{}' refuses a 'momentum' other than 0",
           name)
        .suggestFix(edit(momentum).setValue("0"));
  ir::Value decay = solver["rms_decay"];
  bool isFraction = decay.asDouble() >= 0 && decay.asDouble() < 1;
  if (isRmsProp && !isFraction)
    report(locOf(decay), rule,
           "'{}' needs an 'rms_decay' of at least 0 and below 1", name);
}

void SolverCheck::checkValues() {
  if (ir::Value window = solver["average_loss"]; window && window.asInt() < 1)
    report(window.loc(), rule::CaffeSolverValue,
           "'average_loss' is {}, but must be at least 1", window.asInt())
        .suggestFix(edit(window).setValue("1"));
  if (trains() && solver["weight_decay"].asDouble() != 0)
    checkChoice(solver["regularization_type"], {"L1", "L2"},
                rule::CaffeSolverValue);
}

void caffe::checkSolver(const Unit &unit) {
  if (unit.context.isLinting)
    SolverCheck(unit).run();

  static constexpr std::pair<StringRef, std::optional<Phase>> innerNets[] = {
      {"net_param", std::nullopt},
      {"train_net_param", Phase::Train},
      {"test_net_param", Phase::Test}};
  for (auto [name, phase] : innerNets)
    for (ir::Value net : unit.root.all(name))
      checkNet(net.asMessage(), unit, phase);
}
