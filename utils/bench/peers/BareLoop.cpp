//===- BareLoop.cpp - The least that any tool does for many files ---------===//
//
//   bare-loop -|OUTPUT-DIR INPUT...
//
// Opens, reads and closes each small file. With a directory, it also writes the
// bytes to a new file there.
//
//===----------------------------------------------------------------------===//

#include <climits>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

int main(int argc, char **argv) {
  static char bytes[64 << 10], path[PATH_MAX];
  for (int i = 2; i < argc; ++i) {
    int input = open(argv[i], O_RDONLY);
    ssize_t size = read(input, bytes, sizeof bytes);
    if (size < 0 || close(input) != 0)
      return 1;
    if (std::strcmp(argv[1], "-") == 0)
      continue;
    std::snprintf(path, sizeof path, "%s/%s", argv[1], argv[i]);
    int output = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (write(output, bytes, size) != size || close(output) != 0)
      return 1;
  }
}
