//===- SchedulerRules.cpp - Rules on dynamic and sequence batching --------===//
#include "Triton.h"

namespace cfgc::dialect::triton {
/// The server checks this before a backend could raise `max_batch_size`.
static void checkPreferredSizes(const Config &config, ir::Value batcher,
                                DiagnosticEngine &diags) {
  ir::Value max = config["max_batch_size"];
  ir::Value largest;
  for (ir::Value size : integers(batcher.all("preferred_batch_size")))
    if (size.asInt() < 1)
      diags
          .report(size.loc(), rule::PreferredBatchSize,
                  "preferred batch size {} is below 1", size.asInt())
          .suggestFix(Editor(diags, size.loc()).remove());
    else if (size.asInt() > largest.asInt())
      largest = size;

  // A maximum that is too low is one mistake, however many sizes exceed it.
  int64_t limit = config.maxBatchSize.value_or(-1);
  if (limit < 0 || largest.asInt() <= limit)
    return;
  DiagnosticBuilder error = diags.report(
      largest.loc(), rule::PreferredBatchSize,
      "preferred batch size {} is above 'max_batch_size', which is {}{}",
      largest.asInt(), limit, max ? "" : " when it is not set");
  if (max)
    error.note(max.loc(), "the maximum is set here");
}

/// The model loads, and then gets its requests one at a time.
static void checkBatchingOn(const Config &config, ir::Value batcher,
                            DiagnosticEngine &diags) {
  if (config.isFinal() && config.maxBatchSize == 0 &&
      batcher.all("preferred_batch_size").empty())
    diags.report(
        batcher.loc(), rule::BatchingOff,
        "'dynamic_batching' batches nothing while 'max_batch_size' is 0");
}

/// With priorities there is one queue for each level from 1 on.
static void checkPriorities(ir::Value batcher, DiagnosticEngine &diags) {
  ir::Value levels = batcher["priority_levels"];
  if (!isInteger(levels.field()) || isZero(levels))
    return;
  auto check = [&](ir::Value level, StringRef what) {
    if (!isInteger(level.field()) ||
        (!isZero(level) && level.bits() <= levels.bits()))
      return DiagnosticBuilder();
    return diags.report(locOr(level, levels), rule::PriorityLevel,
                        "{} is {}, but the priority levels are 1 to {}", what,
                        level.bits(), levels.bits());
  };
  ir::Value defaultLevel = batcher["default_priority_level"];
  if (DiagnosticBuilder error = check(defaultLevel, "'default_priority_level'");
      !defaultLevel)
    error.suggestFix(
        Editor(diags, levels.loc()).insertAfter("default_priority_level: 1"));
  for (ir::Value entry : entries(batcher.all("priority_queue_policy")))
    check(entry.key(), "a key of 'priority_queue_policy'");
}

/// Priorities and delayed requests both let one request overtake another.
static void checkOrdering(ir::Value batcher, DiagnosticEngine &diags) {
  ir::Value preserves = batcher["preserve_ordering"];
  if (!preserves.asBool())
    return;
  if (ir::Value levels = batcher["priority_levels"]; levels.asDouble() > 1) {
    diags
        .report(preserves.loc(), rule::PreserveOrdering,
                "'preserve_ordering' cannot be kept with {} priority levels",
                toString(levels))
        .note(levels.loc(), "the levels are set here");
    return;
  }
  SmallVector<ir::Value> policies = {batcher["default_queue_policy"]};
  for (ir::Value entry : entries(batcher.all("priority_queue_policy")))
    policies.push_back(entry.mapped());
  const ir::Value *delaying = llvm::find_if(policies, [](ir::Value policy) {
    return policy["timeout_action"].enumName() == "DELAY" &&
           policy["default_timeout_microseconds"].asDouble() > 0;
  });
  if (delaying != policies.end())
    diags
        .report(preserves.loc(), rule::PreserveOrdering,
                "'preserve_ordering' cannot be kept when requests that time "
                "out are delayed")
        .note((*delaying)["timeout_action"].loc(), "DELAY is set here");
}

static constexpr StringRef flagLists[] = {"int32_false_true", "fp32_false_true",
                                          "bool_false_true"};

/// Those of a control's lists of a false and a true value that are not empty.
static SmallVector<ir::Values, 3> flagValuesOf(ir::Value control) {
  SmallVector<ir::Values, 3> lists;
  for (StringRef name : flagLists)
    if (ir::Values list = control.all(name); !list.empty())
      lists.push_back(list);
  return lists;
}

/// A flag's tensor takes its type from the one list that gives its two values.
static void checkFlagControl(ir::Value input, ir::Value control,
                             DiagnosticEngine &diags) {
  SmallVector<ir::Values, 3> lists = flagValuesOf(control);
  if (lists.size() > 1 || hasNoneOf(control, flagLists))
    diags.report(control.loc(), rule::ControlValues,
                 "{} needs exactly one of {}, but has {}", describe(input),
                 joinQuoted(flagLists), lists.size());
  else if (lists.size() == 1 && lists[0].field()->isRepeated &&
           lists[0].size() != 2)
    diags.report(lists[0].loc(), rule::ControlValues,
                 "'{}' of {} needs 2 values, for false and true, but has {}",
                 lists[0].field()->name, describe(input), lists[0].size());
}

/// The correlation ID comes from the client, as an integer or a string.
static void checkCorrelationIdControl(ir::Value input, ir::Value control,
                                      DiagnosticEngine &diags) {
  if (SmallVector<ir::Values, 3> lists = flagValuesOf(control); !lists.empty())
    diags.report(lists[0].loc(), rule::ControlValues,
                 "{} carries the correlation ID, so it takes no '{}'",
                 describe(input), lists[0].field()->name);
  static constexpr StringRef types[] = {
      "TYPE_UINT64", "TYPE_INT64", "TYPE_UINT32", "TYPE_INT32", "TYPE_STRING"};
  ir::Value type = control["data_type"];
  if (isEnum(type.field()) && !llvm::is_contained(types, type.enumName()))
    diags.report(locOr(type, control), rule::CorridType,
                 "{} carries the correlation ID, so its type must be {}, not "
                 "'{}'",
                 describe(input), joinQuoted(types), toString(type));
}

/// The server adds one input tensor to each request for each control input.
static void checkControlNames(ir::Values inputs, DiagnosticEngine &diags) {
  for (ir::Value input : inputs)
    if (isEmpty(input["name"]))
      diags.report(locOr(input["name"], input), rule::ControlName,
                   "this control_input has no 'name'");
  checkNamesDiffer(inputs, "name", rule::ControlName, diags);
}

/// Each signal goes to at most one tensor.
static void checkControls(ArrayRef<Control> controls, DiagnosticEngine &diags) {
  auto locOf = [](const Control &control) {
    return locOr(control.message["kind"], control.message);
  };
  forEachRepeat(controls, &Control::kind, [&](Control control, Control first) {
    diags
        .report(locOf(control), rule::ControlKindTwice,
                "{} has a second {} control{}", describe(control.input),
                control.kind,
                control.message["kind"] ? "" : ", as it sets no 'kind'")
        .note(locOf(first), "the first is here");
  });
  for (const Control &control : controls)
    if (control.isCorrelationId())
      checkCorrelationIdControl(control.input, control.message, diags);
    else
      checkFlagControl(control.input, control.message, diags);
}

/// The setting is the share of a batch's slots that must be filled.
static void checkSlotUtilization(ir::Value batcher, DiagnosticEngine &diags) {
  ir::Value share = batcher["direct"]["minimum_slot_utilization"];
  if (share.asDouble() < 0 || share.asDouble() > 1)
    diags.report(share.loc(), rule::SlotUtilization,
                 "'minimum_slot_utilization' is {}; it must be between 0 and 1",
                 toString(share));
}

/// The server allocates the initial state, so needs a size that the state has.
static void checkInitialShape(ir::Value state, ir::Value initial,
                              DiagnosticEngine &diags) {
  ir::Values dims = initial.all("dims");
  if (!isInteger(dims.field()) || !isInteger(state.all("dims").field()))
    return;
  Numbers given = toNumbers(dims), wanted = toNumbers(state.all("dims"));
  SourceLoc loc = locOr(dims.front(), initial);
  if (llvm::is_contained(given, variableDim))
    diags.report(loc, rule::InitialState,
                 "{} needs a fixed size in place of the -1 in {}",
                 describe(initial), formatList(given));
  else if (!fitsShape(given, wanted))
    diags.report(loc, rule::InitialState, "{} has the shape {}, but {} has {}",
                 describe(initial), formatList(given),
                 describe(state, "input_name"), formatList(wanted));
}

static void checkInitialState(ir::Value state, ir::Value initial,
                              DiagnosticEngine &diags) {
  if (isEmpty(initial["name"]))
    diags.report(locOr(initial["name"], initial), rule::InitialState,
                 "the initial_state of {} has no 'name'",
                 describe(state, "input_name"));
  static constexpr StringRef sources[] = {"zero_data", "data_file"};
  if (hasNoneOf(initial, sources))
    diags.report(initial.loc(), rule::InitialState, "{} has no data; set {}",
                 describe(initial), joinQuoted(sources));
  ir::Value type = initial["data_type"], stateType = state["data_type"];
  if (isEnum(type.field()) && isEnum(stateType.field()) &&
      type.asInt() != stateType.asInt())
    diags
        .report(locOr(type, initial), rule::InitialState,
                "{} is {}, but {} is {}", describe(initial), toString(type),
                describe(state, "input_name"), toString(stateType))
        .suggestFix(Editor(diags, stateType ? type.loc() : SourceLoc())
                        .setValue(toString(stateType)));
  checkInitialShape(state, initial, diags);
}

/// The server keeps at most one initial state for each `input_name`.
static void checkStates(const Config &config, DiagnosticEngine &diags) {
  SmallVector<ir::Value> initialized;
  for (ir::Value state : config.states()) {
    ir::Values initials = state.all("initial_state");
    if (initials.empty())
      continue;
    if (ir::Value second = initials[1]) {
      diags.report(second.loc(), rule::InitialState,
                   "{} has {} initial states, but can have only one",
                   describe(state, "input_name"), initials.size());
      continue;
    }
    checkInitialState(state, initials.front(), diags);
    if (isText(state["input_name"].field()))
      initialized.push_back(state);
  }
  auto nameOf = [](ir::Value state) { return state["input_name"].asString(); };
  forEachRepeat(initialized, nameOf, [&](ir::Value state, ir::Value first) {
    diags
        .report(state["initial_state"].loc(), rule::InitialState,
                "the state input '{}' already has an initial state",
                nameOf(state))
        .note(first["initial_state"].loc(), "the first is here");
  });
}

/// A custom strategy plugs into the dynamic batcher only.
static void checkBatchStrategy(const Config &config, DiagnosticEngine &diags) {
  constexpr StringRef key = "TRITON_BATCH_STRATEGY_PATH";
  if (ir::Value path = config.all("parameters").lookUp(key))
    diags.report(path.loc(), rule::BatchStrategy,
                 "the parameter '{}' cannot be used with 'sequence_batching'",
                 key);
}

void checkNoResponseCache(const Config &config, StringRef model,
                          DiagnosticEngine &diags) {
  if (ir::Value enable = config["response_cache"]["enable"]; enable.asBool())
    diags
        .report(enable.loc(), rule::ResponseCache,
                "the response cache cannot be enabled for {}", model)
        .suggestFix(Editor(diags, enable.loc()).setValue("false"));
}

/// The cache holds one response for a request, whatever came before it.
static void checkResponseCache(const Config &config, DiagnosticEngine &diags) {
  if (config.isDecoupled())
    checkNoResponseCache(config,
                         config.backend == "vllm"
                             ? "a 'vllm' model, which is always decoupled"
                             : "a model with 'decoupled'",
                         diags);
  else if (config["sequence_batching"])
    checkNoResponseCache(config, "a model with 'sequence_batching'", diags);
}

void checkScheduler(const Config &config, DiagnosticEngine &diags) {
  for (ir::Value batcher : config.batchers())
    checkPreferredSizes(config, batcher, diags);
  if (ir::Value batcher = config["dynamic_batching"]; batcher.asMessage()) {
    checkBatchingOn(config, batcher, diags);
    checkPriorities(batcher, diags);
    checkOrdering(batcher, diags);
  }
  if (ir::Value batcher = config["sequence_batching"]; batcher.asMessage()) {
    checkControlNames(batcher.all("control_input"), diags);
    checkControls(config.controls(), diags);
    checkSlotUtilization(batcher, diags);
    checkStates(config, diags);
    checkBatchStrategy(config, diags);
  }
  checkResponseCache(config, diags);
}
} // namespace cfgc::dialect::triton
