//===- TreeRules.cpp - The rules for op-tester configs, as read -----------===//
#include "OpTester.h"

#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::optest;

/// Paddle looks an input up by its name, and stops at the first.
static void checkInputNames(ir::Values inputs, const Fields &fields,
                            DiagnosticEngine &diags) {
  llvm::SmallDenseMap<StringRef, SourceLoc, 8> seen;
  for (ir::Value input : inputs) {
    ir::Value name = input.asMessage()[*fields.name];
    auto [first, isNew] = seen.try_emplace(name.asString(), name.loc());
    if (!isNew)
      diags
          .report(name.loc(), rule::OptestDuplicateInput,
                  "the config has two inputs named '{}'; Paddle ignores this "
                  "one",
                  name.asString())
          .note(first->second, "it uses the first");
  }
}

/// The first condition of Paddle's CheckLoD that \p levels break, if any.
static std::optional<std::string> findLodFault(ArrayRef<ir::Values> levels,
                                               int64_t height) {
  SmallVector<uint64_t> ends;
  for (auto [index, offsets] : llvm::enumerate(levels)) {
    if (offsets.size() < 2)
      return formatText("level {} needs at least two offsets", index + 1);
    if (uint64_t start = offsets.front().bits())
      return formatText("level {} starts at {}, not at 0", index + 1, start);
    uint64_t end = 0;
    for (ir::Value offset : offsets) {
      if (offset.bits() < end)
        return formatText("level {} decreases from {} to {}", index + 1, end,
                          offset.bits());
      end = offset.bits();
    }
    ends.push_back(end);
  }
  for (size_t next = 1; next != levels.size(); ++next)
    if (size_t sequences = levels[next].size() - 1; ends[next - 1] != sequences)
      return formatText("level {} ends at {}, not at {}, the number of "
                        "sequences in the next level",
                        next, ends[next - 1], sequences);
  if (height > 0 && ends.back() != uint64_t(height))
    return formatText("it ends at {}, but the first dim is {}", ends.back(),
                      height);
  return std::nullopt;
}

static void checkInput(ir::Message input, const Fields &fields,
                       DiagnosticEngine &diags) {
  auto name = [&] { return input[*fields.name].asString(); };
  ir::Values dims = input.all(*fields.dims);
  if (dims.empty())
    diags.report(input.loc(), rule::OptestNoDims, "input '{}' has no 'dims'",
                 name());

  if (ir::Values lod = input.all(*fields.lod); !lod.empty()) {
    SmallVector<ir::Values, 4> levels;
    for (ir::Value level : lod)
      levels.push_back(level.asMessage().all(*fields.offsets));
    if (auto fault = findLodFault(levels, dims.front().asInt()))
      diags.report(lod.loc(), rule::OptestLod,
                   "the LoD of input '{}' is not valid: {}", name(), *fault);
  }

  ir::Value initializer = input[*fields.initializer];
  ir::Value filename = input[*fields.filename];
  bool readsFile = initializer && initializer.enumName() == "file";
  if (readsFile && !filename)
    diags.report(initializer.loc(), rule::OptestNoFilename,
                 "input '{}' is read from a file, but has no 'filename'",
                 name());
  if (filename && !readsFile)
    diags.report(filename.loc(), rule::OptestUnusedFilename,
                 "input '{}' reads '{}' only with 'initializer: file'", name(),
                 filename.asString());
}

static void checkRepeat(ir::Value repeat, DiagnosticEngine &diags) {
  if (repeat && repeat.asInt() < 1)
    diags.report(repeat.loc(), rule::OptestRepeat,
                 "'repeat' is {}, so Paddle times no run and reports a "
                 "meaningless latency",
                 repeat.asInt());
}

static void checkAttr(ir::Message attr, const Fields &fields,
                      DiagnosticEngine &diags) {
  StringRef value = attr[*fields.attrValue].asString();
  if (value.equals_insensitive("true") || value.equals_insensitive("false"))
    diags.report(attr.loc(), rule::OptestBoolAttr,
                 "attribute '{}' keeps its default, because Paddle's tester "
                 "does not set booleans",
                 attr[*fields.attrName].asString());
}

void optest::check(const Unit &unit) {
  Fields fields(unit.root.type());
  if (!fields.isComplete)
    return;
  DiagnosticEngine &diags = unit.context.diags;
  for (ir::Value value : unit.root.all(*fields.configs)) {
    ir::Message config = value.asMessage();
    ir::Values inputs = config.all(*fields.inputs);
    if (inputs.size() > 1)
      checkInputNames(inputs, fields, diags);
    if (!unit.context.isLinting)
      continue;
    for (ir::Value input : inputs)
      checkInput(input.asMessage(), fields, diags);
    for (ir::Value attr : config.all(*fields.attrs))
      checkAttr(attr.asMessage(), fields, diags);
    checkRepeat(config[*fields.repeat], diags);
  }
}
