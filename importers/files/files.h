// Path handling, size-limited reading, text decoding and atomic writing of files. Paths are UTF-8.
// An error message gives only the cause; the caller says which file and what it was doing.
#pragma once

#include <QString>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "simcore/core/limits.h"
#include "simcore/core/result.h"

class QFileDevice;

namespace grouser {

inline QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// The absolute path with "." and ".." resolved. Symbolic links are kept, except those that a ".." leads out of.
std::string absolutePath(const std::string& path);
/// Absolute, with every symbolic link followed. The file need not exist.
std::string realPath(const std::string& path);
std::string fileName(const std::string& path);
/// The name without its last extension.
std::string fileStem(const std::string& path);
/// Lower case, without the dot.
std::string fileExtension(const std::string& path);

/// Corrects an absolute path to its spelling on disk, ignoring letter case and Unicode normalisation as Windows or
/// macOS would. Returns the path unchanged if no single file matches.
std::string spelledAsOnDisk(const std::string& path);

/// Refuses all but an ordinary, readable file: reading a device or a pipe might never end.
Result<> checkReadable(const std::string& path);
Result<std::string> readFile(const std::string& path, std::size_t mostMegabytes = limits::fileMegabytes);
bool isPipe(const std::string& path);
/// For a path that the user has given on the command line, never for one that a file names.
Result<std::string> readFileOrPipe(const std::string& path, std::size_t mostMegabytes = limits::fileMegabytes);

/// Reads the encoding that a byte-order mark names, else UTF-8. Lines end in "\n", and a stray byte becomes U+FFFD.
std::string decodeText(const std::string& bytes);
/// Like decodeText, but fails on an invalid byte. For text that will be saved again, where a replacement character
/// would corrupt a name permanently.
Result<std::string> decodeExactText(const std::string& bytes);
Result<std::string> readTextFile(const std::string& path);

/// A string made of the file's size and modification time, for detecting that the file has changed.
std::string stampOf(const std::string& path);

/// Takes the next bytes of an output. Returns false once writing has failed.
using ByteSink = std::function<bool(std::string_view)>;
/// Makes an output piece by piece, so that one larger than memory can be written.
using ByteSource = std::function<Result<>(const ByteSink&)>;
/// A source that yields `bytes`, which must outlive the source.
inline ByteSource sourceOf(std::string_view bytes) {
  return [bytes](const ByteSink& sink) { return sink(bytes), Result<>(); };
}
/// Writes all that a source gives to an open file or pipe.
Result<> writeAll(QFileDevice& device, const ByteSource& source);

/// Writes atomically: a failure, or a crash midway, leaves the previous file intact.
Result<> writeFile(const std::string& path, const ByteSource& source);
inline Result<> writeFile(const std::string& path, std::string_view bytes) { return writeFile(path, sourceOf(bytes)); }

}  // namespace grouser
