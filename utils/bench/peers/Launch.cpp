//===- Launch.cpp - Time one process --------------------------------------===//
//
//   launch REPORT one-core|all-cores COMMAND...
//
// Writes "status wall-seconds cpu-seconds peak-bytes" to REPORT. A child's peak
// memory starts at its parent's, and starting a process from Python takes
// longer than a small compile, so the parent has to be this small program.
//
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstring>
#include <ctime>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static constexpr unsigned timeLimitSeconds = 60;

static double now() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static double seconds(timeval time) {
  return time.tv_sec + time.tv_usec * 1e-6;
}

static bool stayOnThisCore() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(sched_getcpu(), &cores);
  return sched_setaffinity(0, sizeof(cores), &cores) == 0;
}

static pid_t spawn(char **command) {
  pid_t child = vfork();
  if (child != 0)
    return child;
  alarm(timeLimitSeconds);
  execvp(command[0], command);
  _exit(127);
}

static int fail(const char *what) {
  std::perror(what);
  return 1;
}

int main(int argc, char **argv) {
  if (argc < 4) {
    std::fputs("usage: launch REPORT one-core|all-cores COMMAND...\n", stderr);
    return 2;
  }
  if (std::strcmp(argv[2], "one-core") == 0 && !stayOnThisCore())
    return fail("sched_setaffinity");

  double start = now();
  pid_t child = spawn(argv + 3);
  int status;
  rusage usage;
  if (child < 0 || wait4(child, &status, 0, &usage) < 0)
    return fail(argv[3]);
  double wall = now() - start;

  std::FILE *report = std::fopen(argv[1], "w");
  if (!report)
    return fail(argv[1]);
  std::fprintf(report, "%d %.9f %.6f %ld\n",
               WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
               wall, seconds(usage.ru_utime) + seconds(usage.ru_stime),
               usage.ru_maxrss * 1024);
  return std::fclose(report) == 0 ? 0 : fail(argv[1]);
}
