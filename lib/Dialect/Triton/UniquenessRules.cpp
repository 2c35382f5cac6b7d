//===- UniquenessRules.cpp - Rules on repeated names and numbers ----------===//
#include "Triton.h"

namespace cfgc::dialect::triton {
void checkNamesDiffer(ir::Values messages, StringRef nameField,
                      const Rule &rule, DiagnosticEngine &diags) {
  auto nameOf = [&](ir::Value message) {
    return message[nameField].asString();
  };
  forEachRepeat(messages, nameOf, [&](ir::Value message, ir::Value first) {
    if (!nameOf(message).empty())
      diags
          .report(message[nameField].loc(), rule,
                  "another {} already has the {} '{}'", messages.field()->name,
                  nameField, nameOf(message))
          .note(first[nameField].loc(), "first used here");
  });
}

static void checkNumbersDiffer(ir::Values numbers, DiagnosticEngine &diags) {
  Arena texts;
  forEachRepeat(
      llvm::to_vector(integers(numbers)),
      [&](ir::Value number) { return texts.save(toString(number)); },
      [&](ir::Value number, ir::Value first) {
        diags
            .report(number.loc(), rule::DuplicateValue, "'{}' already lists {}",
                    numbers.field()->name, number.asInt())
            .note(first.loc(), "first listed here")
            .suggestFix(Editor(diags, number.loc()).remove());
      });
}

/// The server accepts all of these repeats, and silently uses one of the two.
void checkUniqueness(const Config &config, DiagnosticEngine &diags) {
  ir::Values groups = config.all("instance_group");
  checkNamesDiffer(config.inputs, "name", rule::DuplicateInput, diags);
  checkNamesDiffer(config.outputs, "name", rule::DuplicateOutput, diags);
  checkNamesDiffer(groups, "name", rule::DuplicateGroup, diags);
  checkNamesDiffer(config.all("model_warmup"), "name", rule::DuplicateWarmup,
                   diags);
  for (StringRef nameField : {"input_name", "output_name"})
    checkNamesDiffer(config.states(), nameField, rule::DuplicateState, diags);

  for (ir::Value batcher : config.batchers())
    checkNumbersDiffer(batcher.all("preferred_batch_size"), diags);
  for (ir::Value group : groups)
    checkNumbersDiffer(group.all("gpus"), diags);
  checkNumbersDiffer(config["version_policy"]["specific"].all("versions"),
                     diags);
}
} // namespace cfgc::dialect::triton
