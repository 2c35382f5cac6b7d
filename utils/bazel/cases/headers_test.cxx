#include "cases/a-model.h"
#include "cases/include/lone.hpp"
#include "proto/job_types.h"

static_assert(cfg::a_model.max_batch_size == 8);
static_assert(cfg::jobs.at("only").replicas == 7);

int main() {}
