#include "importers/model/reader/file_system.h"

#include <QDir>
#include <QFileInfo>
#include <cstdint>
#include <set>
#include <utility>

#include <assimp/MemoryIOWrapper.h>

#include "importers/files/files.h"

namespace grouser {

bool ReadOnlyFileSystem::Exists(const char* path) const {
  return contents.contains(path) || (checkReadable(path) && locator_.isWithinFence(path));
}

Assimp::IOStream* ReadOnlyFileSystem::Open(const char* path, const char* mode) {
  if (mode[0] != 'r' || !Exists(path)) return nullptr;
  if (!contents.contains(path)) {
    Result<std::string> bytes = readFile(path);
    if (!bytes) return nullptr;
    contents[path] = std::move(*bytes);
    if (path != locator_.modelPath())
      locator_.record(QFileInfo(toQt(locator_.modelPath())).dir().relativeFilePath(path).toStdString(), path);
  }
  std::string& bytes = contents[path];
  // Assimp misreads text with a byte-order mark.
  if (std::set<std::string>{"dae", "gltf", "fbx"}.contains(fileExtension(path)))
    bytes = withoutByteOrderMark(std::move(bytes));
  return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

void ReadOnlyFileSystem::Close(Assimp::IOStream* stream) { delete stream; }

std::string withoutByteOrderMark(std::string bytes) {
  const bool marked =
      bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") || bytes.starts_with("\xef\xbb\xbf");
  return marked ? decodeText(bytes) : std::move(bytes);
}

}  // namespace grouser
