// The virtual file system through which Assimp reads a model's files.
#pragma once

#include <map>
#include <string>

#include <assimp/IOSystem.hpp>

#include "importers/model/reader/file_locator.h"

namespace grouser {

/// Lets Assimp read the built-in models and any Unicode path, and nothing but ordinary files.
class ReadOnlyFileSystem : public Assimp::IOSystem {
 public:
  explicit ReadOnlyFileSystem(FileLocator& locator) : locator_(locator) {}

  bool Exists(const char* path) const override;
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* path, const char* mode) override;
  void Close(Assimp::IOStream* stream) override;

  /// File contents by path: those supplied in advance, and those read since. Open streams point into these strings.
  std::map<std::string, std::string> contents;

 private:
  FileLocator& locator_;
};

/// Converts text that has a byte-order mark to plain UTF-8. Other text is left alone, since it may be very large.
std::string withoutByteOrderMark(std::string bytes);

}  // namespace grouser
