//===- UseProtobuf.cpp - UseHeader.cpp, written against protoc's header ---===//

#include "caffe.pb.h"

unsigned countOutputs(const caffe::NetParameter &net, std::string_view type) {
  unsigned total = 0;
  for (const auto &layer : net.layer())
    if (layer.type() == type)
      total += layer.convolution_param().num_output();
  return total;
}

#ifdef PRINTS
std::string describe(const caffe::NetParameter &net) {
  return net.DebugString();
}
#endif
