//===- Upb.cpp - upb at its best, converting JSON and binary --------------===//
//
//   upb DESCRIPTOR-SET MESSAGE json|binary json|binary|text INPUT > OUTPUT
//
// Strings alias the input, nothing is freed or sorted, and a large input gets
// huge pages, as it does in cfgc.
//
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <google/protobuf/descriptor.upb.h>
#include <span>
#include <string_view>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <upb/json/decode.h>
#include <upb/json/encode.h>
#include <upb/reflection/def.h>
#include <upb/text/encode.h>
#include <upb/wire/decode.h>
#include <upb/wire/encode.h>

static upb_Status status;

static void require(bool holds, const char *step) {
  if (holds)
    return;
  std::fprintf(stderr, "cannot %s: %s\n", step,
               upb_Status_ErrorMessage(&status));
  std::exit(1);
}

/// More memory than an input of \p size can need. Only what is touched counts.
static std::span<char> reserveFor(size_t size) {
  constexpr size_t hugePage = 2 << 20;
  size_t room = (64 * size / hugePage + 1) * hugePage;
  void *bytes = mmap(nullptr, room, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  require(bytes != MAP_FAILED, "allocate");
  if (size >= hugePage / 4)
    madvise(bytes, room, MADV_HUGEPAGE);
  return {static_cast<char *>(bytes), room};
}

static upb_Arena *arenaFor(size_t size) {
  std::span<char> block = reserveFor(size);
  return upb_Arena_Init(block.data(), block.size(), &upb_alloc_global);
}

static std::span<char> readFile(const char *path) {
  int file = open(path, O_RDONLY);
  struct stat facts;
  require(fstat(file, &facts) == 0, "open a file");
  std::span<char> bytes = reserveFor(facts.st_size).first(facts.st_size);
  require(read(file, bytes.data(), bytes.size()) == facts.st_size, "read");
  return bytes;
}

static upb_DefPool *loadSchema(const char *path) {
  std::span<char> bytes = readFile(path);
  auto *set = google_protobuf_FileDescriptorSet_parse_ex(
      bytes.data(), bytes.size(), nullptr, kUpb_DecodeOption_AliasString,
      arenaFor(bytes.size()));
  require(set, "parse the descriptor set");
  size_t count = 0;
  auto *files = google_protobuf_FileDescriptorSet_file(set, &count);
  upb_DefPool *pool = upb_DefPool_New();
  for (auto *file : std::span(files, count))
    require(upb_DefPool_AddFile(pool, file, &status), "link the schema");
  return pool;
}

int main(int argc, char **argv) {
  require(argc == 6, "run without five arguments");
  std::string_view from = argv[3], to = argv[4];
  upb_DefPool *pool = loadSchema(argv[1]);
  const upb_MessageDef *type = upb_DefPool_FindMessageByName(pool, argv[2]);
  require(type, "find the message");
  const upb_MiniTable *layout = upb_MessageDef_MiniTable(type);

  std::span<char> input = readFile(argv[5]);
  upb_Arena *arena = arenaFor(input.size());
  upb_Message *message = upb_Message_New(layout, arena);
  require(from == "json"
              ? upb_JsonDecode(input.data(), input.size(), message, type, pool,
                               0, arena, &status)
              : upb_Decode(input.data(), input.size(), message, layout,
                           upb_DefPool_ExtensionRegistry(pool),
                           kUpb_DecodeOption_AliasString,
                           arena) == kUpb_DecodeStatus_Ok,
          "parse the input");

  std::span<char> room = reserveFor(input.size());
  char *output = room.data();
  size_t size = SIZE_MAX;
  if (to == "json")
    size = upb_JsonEncode(message, type, pool, 0, output, room.size(), &status);
  else if (to == "text")
    size = upb_TextEncode(message, type, pool, UPB_TXTENC_NOSORT, output,
                          room.size());
  else if (upb_Encode(message, layout, 0, arena, &output, &size) !=
           kUpb_EncodeStatus_Ok)
    size = SIZE_MAX;
  require(size < room.size(), "convert");
  require(write(STDOUT_FILENO, output, size) == ssize_t(size), "write");
  std::_Exit(0);
}
