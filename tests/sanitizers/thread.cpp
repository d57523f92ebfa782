// QProcess starts its child with clone, in the parent's memory, which ThreadSanitizer cannot follow. A plain fork with
// a descriptor for the child does the same job.

#include <cstdarg>

#include <sys/syscall.h>
#include <unistd.h>

extern "C" int clone(int (*run)(void*), void* /*stack*/, int /*flags*/, void* argument, ...) noexcept {
  std::va_list rest;
  va_start(rest, argument);
  int* descriptor = va_arg(rest, int*);
  va_end(rest);
  const pid_t child = fork();
  if (child == 0) _exit(run(argument));
  if (child > 0) *descriptor = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
  return child;
}
