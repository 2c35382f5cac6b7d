//===- main.cpp - The cfgc executable -------------------------------------===//
#include "cfgc/Driver/Driver.h"

int main(int argc, const char **argv) {
  return cfgc::driver::run({argv + 1, argv + argc});
}
