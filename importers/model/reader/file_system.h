// What Assimp sees of the disk.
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

  /// The bytes to give for each path: those put here beforehand, and those read since. Open streams point into them.
  std::map<std::string, std::string> contents;

 private:
  FileLocator& locator_;
};

/// Text with a mark becomes plain UTF-8. Other text stays as it is, since it may be hundreds of megabytes.
std::string withoutByteOrderMark(std::string bytes);

}  // namespace grouser
