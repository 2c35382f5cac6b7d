// Reads three configs with no parser: they are constants of the program.
#include "benchmarks.h"
#include "delegate_tests.h"
#include "model.h"

#include <array>
#include <iostream>

template <typename Tensor>
constexpr std::int64_t elements(const Tensor &tensor) {
  std::int64_t count = 1;
  for (std::int64_t dim : tensor.dims)
    count *= dim;
  return count;
}

// A config can size a buffer, and a wrong one can stop the build.
using Logits = std::array<float, elements(app::model.output[0])>;
static_assert(app::model.max_batch_size > 0, "this program sends batches");

int main() {
  std::cout << app::model.name << ": up to " << app::model.max_batch_size
            << " images of " << elements(app::model.input[0]) << " values, "
            << sizeof(Logits) << " bytes of logits each\n";

  for (const auto &rule : app::delegate_tests.rules)
    std::cout << (rule.deny ? "skip " : "run  ") << rule.pattern << '\n';

  for (const auto &config : app::benchmarks.configs)
    std::cout << config.op_type << ": " << config.repeat << " x "
              << elements(config.inputs[0]) << " values\n";
}
