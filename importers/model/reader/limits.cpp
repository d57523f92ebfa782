#include "importers/model/reader/limits.h"

#include <cstdio>
#include <cstdlib>
#include <new>
#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif
#include <string>

#include "simcore/base/text.h"

namespace grouser {

void limitMemory(double megabytes) {
  static const std::string cause = "it needs more than " + formatNumber(megabytes) +
                                   " MB of memory; if it is not damaged, set GROUSER_IMPORT_MEGABYTES higher\n";
  std::set_new_handler([] {
    std::fputs(cause.c_str(), stderr);
    std::_Exit(1);
  });
#if __has_include(<sys/resource.h>)
  const auto bytes = static_cast<rlim_t>(megabytes * (1 << 20));
  const rlimit data{bytes, bytes};
  setrlimit(RLIMIT_DATA, &data);
  const rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
#endif
#ifdef __GLIBC__
  // The process is short-lived, and giving memory back only to ask for it again is slow.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

}  // namespace grouser
