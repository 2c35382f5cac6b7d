//===- UseHeader.cpp - A reader of cfgc's header, to time its compilation -===//

#include "net.h"

unsigned countOutputs(std::string_view type) {
  unsigned total = 0;
  for (const auto &layer : cfg::net.layer)
    if (layer.type == type)
      total += layer.convolution_param->num_output;
  return total;
}

#ifdef PRINTS
std::string describe() { return cfgc::to_string(cfg::net); }
#endif
