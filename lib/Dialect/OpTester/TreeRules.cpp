//===- TreeRules.cpp - The rules for op-tester configs, as read -----------===//
#include "OpTester.h"

#include "cfgc/Basic/Repeats.h"
#include "cfgc/Dialect/Support/Record.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::optest;

namespace {
struct Input {
  ir::Message message{nullptr};
  ir::Value name;
  ir::Values dims, lod, initializer, filename;
};
} // namespace

static constexpr RecordField<Input> inputFields[] = {
    {"name", &Input::name},
    {"dims", &Input::dims},
    {"lod", &Input::lod},
    {"initializer", &Input::initializer},
    {"filename", &Input::filename}};

/// Paddle looks an input up by its name, and stops at the first.
static void checkNamesDiffer(ir::Values inputs, ArrayRef<HashedName> names,
                             DiagnosticEngine &diags) {
  SmallVector<uint32_t> firsts = findFirstOccurrences(names);
  for (auto [index, first] : llvm::enumerate(firsts))
    if (first != index)
      diags
          .report(
              inputs[index]["name"].loc(), rule::OptestDuplicateInput,
              "the config has two inputs named '{}'; Paddle ignores this one",
              names[index].val())
          .note(inputs[first]["name"].loc(), "it uses the first");
}

/// The first condition of Paddle's CheckLoD that \p levels break, if any.
static std::optional<std::string> findLodError(ArrayRef<ir::Values> levels,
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

static void checkInput(const Input &input, const Fields &fields,
                       DiagnosticEngine &diags) {
  StringRef name = input.name.asString();
  if (input.dims.empty())
    diags.report(input.message.loc(), rule::OptestNoDims,
                 "input '{}' has no 'dims'", name);

  if (!input.lod.empty()) {
    SmallVector<ir::Values, 4> levels;
    for (ir::Value level : input.lod)
      levels.push_back(level.asMessage().all(*fields.offsets));
    if (auto error = findLodError(levels, input.dims.front().asInt()))
      diags.report(input.lod.loc(), rule::OptestLod,
                   "the LoD of input '{}' is not valid: {}", name, *error);
  }

  bool readsFile = !input.initializer.empty() &&
                   input.initializer.front().enumName() == "file";
  if (readsFile && input.filename.empty())
    diags.report(input.initializer.loc(), rule::OptestNoFilename,
                 "input '{}' is read from a file, but has no 'filename'", name);
  if (!input.filename.empty() && !readsFile)
    diags.report(input.filename.loc(), rule::OptestUnusedFilename,
                 "input '{}' reads '{}' only with 'initializer: file'", name,
                 input.filename.front().asString());
}

static void checkInputs(ir::Values inputs, const RecordReader<Input> &reader,
                        const Fields &fields, const sema::Context &context) {
  NameList names;
  for (ir::Value value : inputs) {
    Input input = reader.read(value.asMessage());
    names.add(input.name.asString());
    if (context.isLinting)
      checkInput(input, fields, context.diags);
  }
  checkNamesDiffer(inputs, names, context.diags);
}

static void checkRepeat(ir::Value repeat, DiagnosticEngine &diags) {
  if (repeat.asInt() < 1)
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
  RecordReader<Input> reader(fields.inputs->message, inputFields);
  bool isLinting = unit.context.isLinting;
  for (ir::Value config : unit.root.all(*fields.configs))
    for (ir::Values values : config.asMessage().fields()) {
      if (values.field() == fields.inputs)
        checkInputs(values, reader, fields, unit.context);
      else if (isLinting && values.field() == fields.repeat)
        checkRepeat(values.front(), diags);
      else if (isLinting && values.field() == fields.attrs)
        for (ir::Value attr : values)
          checkAttr(attr.asMessage(), fields, diags);
    }
}
