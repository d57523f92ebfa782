#include "importers/model/reader/file_system.h"

#include <algorithm>

#include <assimp/MemoryIOWrapper.h>

#include "importers/files/files.h"

namespace grouser {

bool ReadOnlyFileSystem::Exists(const char* path) const { return checkReadable(path).has_value(); }

Assimp::IOStream* ReadOnlyFileSystem::Open(const char* path, const char* mode) {
  const Result<std::string> bytes = substitutes.contains(path) ? substitutes[path] : readFile(path, 1 << 30);
  if (mode[0] != 'r' || !bytes) return nullptr;
  opened.insert(path);
  auto* copy = new std::uint8_t[bytes->size()];
  std::copy(bytes->begin(), bytes->end(), copy);
  return new Assimp::MemoryIOStream(copy, bytes->size(), true);
}

void ReadOnlyFileSystem::Close(Assimp::IOStream* stream) { delete stream; }

}  // namespace grouser
