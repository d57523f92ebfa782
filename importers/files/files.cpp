#include "importers/files/files.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>
#include <cerrno>
#include <system_error>

namespace grouser {
namespace {

QString fromWindows1252(const std::string& bytes) {
  // It differs from Latin-1 only in these 32 places.
  static const QString high = QStringLiteral(u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ");
  QString text = QString::fromLatin1(bytes.data(), static_cast<qsizetype>(bytes.size()));
  for (QChar& letter : text) {
    if (letter.unicode() >= 0x80 && letter.unicode() < 0xa0) letter = high[letter.unicode() - 0x80];
  }
  return text;
}

}  // namespace

std::string decodeText(const std::string& bytes, std::vector<std::string>* warnings) {
  const QByteArrayView view(bytes.data(), static_cast<qsizetype>(bytes.size()));
  auto encoding = QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8);
  // UTF-16 without a mark shows by the zero half of its first, plain letter.
  if (bytes.size() > 1 && encoding == QStringConverter::Utf8 && (bytes[0] == 0) != (bytes[1] == 0)) {
    encoding = bytes[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
  }
  QStringDecoder decoder(encoding, QStringConverter::Flag::Stateless);
  QString text = decoder(view);
  if (decoder.hasError() && encoding == QStringConverter::Utf8) {
    text = fromWindows1252(bytes);
    if (warnings)
      warnings->emplace_back(
          "The file is not UTF-8, and was read as Windows-1252. If names look wrong, save it as UTF-8.");
  }
  return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

std::string absolutePath(const std::string& path) {
  return QDir::cleanPath(QFileInfo(toQt(path)).absoluteFilePath()).toStdString();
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
  if (size > mostMegabytes << 20) return failure(limits::passed(mostMegabytes, "MB"));
  std::string bytes(size, '\0');
  if (!file.open(QIODevice::ReadOnly) || file.read(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
    return failure(file.errorString().toStdString());
  }
  return bytes;
}

Result<std::string> readTextFile(const std::string& path, std::vector<std::string>* warnings) {
  return readFile(path, limits::textMegabytes).map([&](const std::string& bytes) {
    return decodeText(bytes, warnings);
  });
}

Result<> writeFile(const std::string& path, std::string_view bytes) {
  const QFileInfo info(toQt(path));
  if (!info.dir().exists()) return failure("its folder does not exist");
  // The rename would put a file in the place of a device.
  if (info.exists() && !info.isFile()) return failure(info.isDir() ? "it is a folder" : "it is not an ordinary file");
  QSaveFile file(toQt(path));
  if (!file.open(QIODevice::WriteOnly)) return failure(file.errorString().toStdString());
  // Qt 6.4's commit() misses a failure to write what is still buffered, and puts a short file in place. Nor does Qt
  // keep the cause.
  if (file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes) || !file.flush())
    return failure(std::generic_category().message(errno));
  return file.commit() ? Result<>() : failure(file.errorString().toStdString());
}

}  // namespace grouser
