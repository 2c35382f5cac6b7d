//===- Convert.cpp - libprotobuf at its best, converting to JSON ----------===//
//
//   convert-SCHEMA MESSAGE text|json|binary < INPUT > OUTPUT
//
// Generated code, an arena that is never torn down, streamed input and output.
//
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>
#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <google/protobuf/json/json.h>
#include <google/protobuf/text_format.h>
#include <string_view>
#include <unistd.h>

namespace protobuf = google::protobuf;

static constexpr int bufferSize = 64 * 1024;

static bool parse(std::string_view language, int file,
                  protobuf::Message &message) {
  protobuf::io::FileInputStream input(file, bufferSize);
  if (language == "text")
    return protobuf::TextFormat::Parse(&input, &message);
  if (language == "json")
    return protobuf::json::JsonStreamToMessage(&input, &message).ok();
  return message.ParseFromZeroCopyStream(&input);
}

static bool print(const protobuf::Message &message, int file) {
  protobuf::io::FileOutputStream output(file, bufferSize);
  return protobuf::json::MessageToJsonStream(message, &output).ok() &&
         output.Flush();
}

int main(int argc, char **argv) {
  const protobuf::Descriptor *type =
      argc != 3
          ? nullptr
          : protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(
                argv[1]);
  if (!type) {
    std::fputs("usage: convert MESSAGE LANGUAGE\n", stderr);
    return 2;
  }
  const protobuf::Message *prototype =
      protobuf::MessageFactory::generated_factory()->GetPrototype(type);
  protobuf::Arena arena;
  protobuf::Message &message = *prototype->New(&arena);
  if (!parse(argv[2], STDIN_FILENO, message) ||
      !print(message, STDOUT_FILENO)) {
    std::fputs("the conversion failed\n", stderr);
    return 1;
  }
  std::_Exit(0);
}
