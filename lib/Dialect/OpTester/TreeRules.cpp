//===- TreeRules.cpp - The rules for op-tester configs, as read -----------===//
#include "OpTester.h"

#include "llvm/ADT/SmallSet.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::optest;

namespace {
/// The fields of an input, read in one pass.
struct Input {
  Input(ir::Message message, const Fields &fields) : loc(message.loc()) {
    for (ir::Values values : message.fields()) {
      const schema::Field *field = values.field();
      if (field == fields.name)
        name = {values.front().asString(), values.loc()};
      else if (field == fields.dims)
        dims = {*field, values.slots()};
      else if (field == fields.lod)
        lod = {*field, values.slots()};
      else if (field == fields.initializer)
        initializer = {*field, values.slots()};
      else if (field == fields.filename)
        filename = {*field, values.slots()};
    }
  }

  struct Name {
    bool operator==(const Name &other) const { return text == other.text; }
    bool operator<(const Name &other) const { return text < other.text; }

    StringRef text;
    SourceLoc loc;
  };

  SourceLoc loc;
  Name name;
  ir::Values dims, lod, initializer, filename;
};

using InputNames = llvm::SmallSet<Input::Name, 8>;
} // namespace

/// Paddle looks an input up by its name, and stops at the first.
static void checkNameIsNew(const Input::Name &name, InputNames &seen,
                           DiagnosticEngine &diags) {
  if (auto [first, isNew] = seen.insert(name); !isNew)
    diags
        .report(name.loc, rule::OptestDuplicateInput,
                "the config has two inputs named '{}'; Paddle ignores this one",
                name.text)
        .note((*first).loc, "it uses the first");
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

static void checkInput(const Input &input, const Fields &fields,
                       DiagnosticEngine &diags) {
  StringRef name = input.name.text;
  if (input.dims.empty())
    diags.report(input.loc, rule::OptestNoDims, "input '{}' has no 'dims'",
                 name);

  if (!input.lod.empty()) {
    SmallVector<ir::Values, 4> levels;
    for (ir::Value level : input.lod)
      levels.push_back(level.asMessage().all(*fields.offsets));
    if (auto fault = findLodFault(levels, input.dims.front().asInt()))
      diags.report(input.lod.loc(), rule::OptestLod,
                   "the LoD of input '{}' is not valid: {}", name, *fault);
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

static void checkInputs(ir::Values inputs, const Fields &fields,
                        const sema::Context &context) {
  InputNames seen;
  for (ir::Value value : inputs) {
    Input input(value.asMessage(), fields);
    checkNameIsNew(input.name, seen, context.diags);
    if (context.isLinting)
      checkInput(input, fields, context.diags);
  }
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
  ir::Values configs = unit.root.all(*fields.configs);
  for (size_t index = 0; ir::Value config : configs) {
    ir::prefetchLaterMessage(configs.slots().drop_front(index++));
    for (ir::Values values : config.asMessage().fields()) {
      if (values.field() == fields.inputs)
        checkInputs(values, fields, unit.context);
      if (!unit.context.isLinting)
        continue;
      if (values.field() == fields.repeat)
        checkRepeat(values.front(), diags);
      else if (values.field() == fields.attrs)
        for (ir::Value attr : values)
          checkAttr(attr.asMessage(), fields, diags);
    }
  }
}
