// Unpacks an untrusted ZIP archive safely.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "simcore/core/result.h"

namespace grouser {

/// Writes only ordinary files, and only within the given folder. The limits apply to the total of all archives that one
/// unpacker handles. They count the bytes actually unpacked, since an archive can lie about its sizes.
class ZipUnpacker {
 public:
  struct Limits {
    std::size_t entries = 20'000;
    std::size_t megabytes = 1'024;
  };
  using Filter = std::function<bool(const std::string& name)>;

  /// Only the entries that `wanted` accepts are unpacked. Another thread may set `cancelled`, which may be null.
  ZipUnpacker(Filter wanted, Limits limits, const std::atomic<bool>* cancelled = nullptr);

  /// Returns the paths of the files within `folder`. A failure gives only the cause.
  Result<std::vector<std::string>> unpack(const std::string& archivePath, const std::string& folder);

 private:
  class Reader;
  Result<> copyEntry(Reader& reader, const std::string& path);

  Filter wanted_;
  Limits limits_;
  const std::atomic<bool>* cancelled_;
  std::size_t entries_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace grouser
