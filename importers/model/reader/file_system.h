#pragma once

#include <map>
#include <set>
#include <string>

#include <assimp/IOSystem.hpp>

namespace grouser {

/// Lets Assimp read the built-in models and any Unicode path, and nothing but ordinary files.
class ReadOnlyFileSystem : public Assimp::IOSystem {
 public:
  bool Exists(const char* path) const override;
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* path, const char* mode) override;
  void Close(Assimp::IOStream* stream) override;

  std::map<std::string, std::string> substitutes;  ///< Bytes to give in place of a path's own.
  std::set<std::string> opened;
};

}  // namespace grouser
