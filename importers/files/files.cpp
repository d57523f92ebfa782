#include "importers/files/files.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>
#include <cerrno>
#include <filesystem>
#include <system_error>

namespace grouser {
namespace {

struct Decoded {
  QString text;
  bool hasError = false;
};

Decoded decode(const std::string& bytes) {
  const QByteArrayView view(bytes.data(), static_cast<qsizetype>(bytes.size()));
  QStringDecoder decoder(QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8),
                         QStringConverter::Flag::Stateless);
  QString text = decoder(view);
  text.replace("\r\n", "\n").replace('\r', '\n');
  return {std::move(text), decoder.hasError()};
}

Result<std::string> readToEnd(const std::string& path, std::size_t mostMegabytes) {
  constexpr qint64 piece = 1 << 16;
  QFile file(toQt(path));
  if (!file.open(QIODevice::ReadOnly)) return failure(file.errorString().toStdString());
  std::string bytes;
  for (QByteArray more; !(more = file.read(piece)).isEmpty();) {
    bytes.append(more.data(), more.size());
    if (bytes.size() > mostMegabytes << 20) return failure(limits::exceededMessage(mostMegabytes, "MB"));
  }
  if (bytes.empty()) return failure("it is empty");
  return bytes;
}

}  // namespace

std::string decodeText(const std::string& bytes) { return decode(bytes).text.toStdString(); }

Result<std::string> decodeExactText(const std::string& bytes) {
  const auto [text, hasError] = decode(bytes);
  if (!hasError) return text.toStdString();
  const qsizetype line = text.left(text.indexOf(QChar::ReplacementCharacter)).count('\n') + 1;
  return failure("line " + std::to_string(line) + " is not UTF-8 text; open it in a text editor, and save it as UTF-8");
}

// The parent of a linked folder is the parent of its target, so ".." cannot be taken off by its text alone.
std::string absolutePath(const std::string& path) {
  QString walked;
  const QString whole = QDir::isAbsolutePath(toQt(path)) ? toQt(path) : QDir::currentPath() + '/' + toQt(path);
  for (const QString& name : whole.split('/')) {
    if (name == ".." && QFileInfo(walked).isSymLink()) walked = toQt(realPath(walked.toStdString()));
    walked = QDir::cleanPath(walked.isNull() ? name + '/' : walked + (walked.endsWith('/') ? "" : "/") + name);
  }
  return walked.toStdString();
}

std::string realPath(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : real.generic_string();
}

bool isPipe(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_fifo(path, error);
}

std::string fileName(const std::string& path) { return QFileInfo(toQt(path)).fileName().toStdString(); }
std::string fileStem(const std::string& path) { return QFileInfo(toQt(path)).completeBaseName().toStdString(); }
std::string fileExtension(const std::string& path) { return QFileInfo(toQt(path)).suffix().toLower().toStdString(); }

std::string spelledAsOnDisk(const std::string& path) {
  const auto folded = [](const QString& name) { return name.normalized(QString::NormalizationForm_C).toCaseFolded(); };
  QStringList missing;
  QString found = toQt(path);
  for (; !QFileInfo::exists(found) && QFileInfo(found).path() != found; found = QFileInfo(found).path())
    missing.prepend(QFileInfo(found).fileName());
  for (const QString& wanted : missing) {
    QStringList names = QDir(found).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Unsorted);
    names.removeIf([&](const QString& name) { return folded(name) != folded(wanted); });
    if (names.contains(wanted)) names = {wanted};
    if (names.size() != 1) return path;
    found = QDir(found).filePath(names[0]);
  }
  return found.toStdString();
}

std::string stampOf(const std::string& path) {
  const QFileInfo file(toQt(path));
  return std::to_string(file.size()) + '@' +
         std::to_string(file.exists() ? file.lastModified().toMSecsSinceEpoch() : 0);
}

Result<> checkReadable(const std::string& path) {
  const QFileInfo info(toQt(path));
  if (!info.exists()) return failure("there is no such file");
  if (!info.isFile()) return failure(info.isDir() ? "it is a folder" : "it is not an ordinary file");
  if (!info.isReadable()) return failure("you have no permission to read it");
  if (info.size() == 0) return failure("it is empty");
  return {};
}

Result<std::string> readFile(const std::string& path, std::size_t mostMegabytes) {
  if (auto readable = checkReadable(path); !readable) return failure(readable.error());
  QFile file(toQt(path));
  const auto size = static_cast<std::size_t>(file.size());
  if (size > mostMegabytes << 20) return failure(limits::exceededMessage(mostMegabytes, "MB"));
  std::string bytes(size, '\0');
  if (!file.open(QIODevice::ReadOnly) || file.read(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
    return failure(file.errorString().toStdString());
  }
  return bytes;
}

Result<std::string> readFileOrPipe(const std::string& path, std::size_t mostMegabytes) {
  return isPipe(path) ? readToEnd(path, mostMegabytes) : readFile(path, mostMegabytes);
}

Result<std::string> readTextFile(const std::string& path) {
  return readFile(path, limits::textMegabytes).map(decodeText);
}

// Reads errno and flushes explicitly: Qt 6.4 does not keep the cause of a write error, and QSaveFile::commit() misses
// an error in bytes that are still buffered.
Result<> writeAll(QFileDevice& device, const ByteSource& source) {
  int cause = 0;
  const Result<> made = source([&](std::string_view bytes) {
    if (cause == 0 && device.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
      cause = errno != 0 ? errno : EIO;
    return cause == 0;
  });
  if (cause == 0 && made && !device.flush()) cause = errno != 0 ? errno : EIO;
  return cause == 0 ? made : failure(std::generic_category().message(cause));
}

Result<> writeFile(const std::string& path, const ByteSource& source) {
  const QFileInfo info(toQt(realPath(path)));
  if (!info.dir().exists()) return failure("its folder does not exist");
  // QSaveFile renames a temporary file over the target, which would replace a device with an ordinary file.
  if (info.exists() && !info.isFile()) return failure(info.isDir() ? "it is a folder" : "it is not an ordinary file");
  QSaveFile file(info.filePath());
  if (!file.open(QIODevice::WriteOnly)) return failure(file.errorString().toStdString());
  if (Result<> written = writeAll(file, source); !written) return written;
  return file.commit() ? Result<>() : failure(file.errorString().toStdString());
}

}  // namespace grouser
