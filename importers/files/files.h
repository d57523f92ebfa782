#pragma once

#include <QString>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "simcore/base/limits.h"
#include "simcore/base/result.h"

// Paths are UTF-8. A failure gives only the cause; the caller says which file and what it was doing.
namespace grouser {

inline QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::string absolutePath(const std::string& path);
std::string fileName(const std::string& path);
/// The name without its last extension.
std::string fileStem(const std::string& path);
/// Lower case, without the dot.
std::string fileExtension(const std::string& path);

/// The absolute path as the disk spells it, where Windows or macOS would have found it in another letter case or with
/// its accents composed otherwise. Unchanged if there is none.
std::string spelledAsOnDisk(const std::string& path);

/// Refuses all but an ordinary, readable file: reading a device or a pipe might never end.
Result<> checkReadable(const std::string& path);
Result<std::string> readFile(const std::string& path, std::size_t mostMegabytes = limits::fileMegabytes);
/// As UTF-8 with "\n" line ends, whether it is stored so, with a byte-order mark, as UTF-16 or as Windows-1252. The
/// last is a guess, of which `warnings` is told.
std::string decodeText(const std::string& bytes, std::vector<std::string>* warnings = nullptr);
Result<std::string> readTextFile(const std::string& path, std::vector<std::string>* warnings = nullptr);
/// Changes when the file does: its size and its time.
std::string stampOf(const std::string& path);

/// All or nothing: a failure, or a crash midway, leaves what was there.
Result<> writeFile(const std::string& path, std::string_view bytes);

}  // namespace grouser
