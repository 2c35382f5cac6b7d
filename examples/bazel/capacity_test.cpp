// Fails if the jobs do not fit the cluster together.
#include "jobs.h"

#include <iostream>

static_assert(app::jobs.at("search").replicas > 1, "search needs a spare");

int main() {
  int cores = 0;
  for (const auto &[name, job] : app::jobs) {
    std::cout << "# " << name << '\n' << cfgc::to_string(job);
    cores += job.replicas * job.limits->cores;
  }
  return cores <= 64 ? 0 : 1;
}
