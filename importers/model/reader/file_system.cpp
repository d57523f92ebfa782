#include "importers/model/reader/file_system.h"

#include <algorithm>
#include <cstring>

#include <assimp/MemoryIOWrapper.h>

#include "importers/files/files.h"

namespace grouser {

bool ReadOnlyFileSystem::Exists(const char* path) const { return checkReadable(path).has_value(); }

Assimp::IOStream* ReadOnlyFileSystem::Open(const char* path, const char* mode) {
  Result<std::string> bytes = substitutes.contains(path) ? substitutes[path] : readFile(path);
  // Assimp misreads text with a byte-order mark.
  const bool marked =
      bytes && (bytes->starts_with("\xff\xfe") || bytes->starts_with("\xfe\xff") || bytes->starts_with("\xef\xbb\xbf"));
  if (marked && std::set<std::string>{"obj", "mtl", "dae", "gltf", "fbx"}.contains(fileExtension(path)))
    bytes = decodeText(*bytes);
  if (mode[0] != 'r' || !bytes) return nullptr;
  opened.insert(path);
  auto* copy = new std::uint8_t[bytes->size()];
  std::ranges::copy(*bytes, copy);
  return new Assimp::MemoryIOStream(copy, bytes->size(), true);
}

void ReadOnlyFileSystem::Close(Assimp::IOStream* stream) { delete stream; }

}  // namespace grouser
