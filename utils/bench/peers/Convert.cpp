//===- Convert.cpp - libprotobuf at its best, converting to JSON ----------===//
//
//   convert-SCHEMA MESSAGE text|json|binary < INPUT > OUTPUT
//   convert-SCHEMA MESSAGE text|json|binary OUTPUT-DIR INPUT...
//
// Generated code, an arena that is never torn down, streamed input and output.
//
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <filesystem>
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

static void convert(protobuf::Message &message, std::string_view language,
                    int input, int output) {
  if (parse(language, input, message) && print(message, output))
    return;
  std::fputs("the conversion failed\n", stderr);
  std::exit(1);
}

int main(int argc, char **argv) {
  const protobuf::Descriptor *type =
      argc < 3
          ? nullptr
          : protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(
                argv[1]);
  if (!type) {
    std::fputs("usage: convert MESSAGE LANGUAGE [DIR INPUT...]\n", stderr);
    return 2;
  }
  const protobuf::Message *prototype =
      protobuf::MessageFactory::generated_factory()->GetPrototype(type);
  protobuf::Arena arena;

  if (argc == 3)
    convert(*prototype->New(&arena), argv[2], STDIN_FILENO, STDOUT_FILENO);
  for (int i = 4; i < argc; ++i) {
    auto path = std::filesystem::path(argv[3]) / argv[i];
    path.replace_extension(".json");
    int input = open(argv[i], O_RDONLY);
    int output = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    convert(*prototype->New(&arena), argv[2], input, output);
    close(input);
    close(output);
    arena.Reset();
  }
  std::_Exit(0);
}
