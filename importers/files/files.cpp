#include "importers/files/files.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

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

std::string decodeText(const std::string& bytes) {
  const QByteArrayView view(bytes.data(), static_cast<qsizetype>(bytes.size()));
  auto encoding = QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8);
  // UTF-16 without a mark shows by the zero half of its first, plain letter.
  if (bytes.size() > 1 && encoding == QStringConverter::Utf8 && (bytes[0] == 0) != (bytes[1] == 0)) {
    encoding = bytes[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
  }
  QStringDecoder decoder(encoding, QStringConverter::Flag::Stateless);
  QString text = decoder(view);
  if (decoder.hasError() && encoding == QStringConverter::Utf8) text = fromWindows1252(bytes);
  return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

}  // namespace

std::string absolutePath(const std::string& path) {
  return QDir::cleanPath(QFileInfo(toQt(path)).absoluteFilePath()).toStdString();
}

std::string fileName(const std::string& path) { return QFileInfo(toQt(path)).fileName().toStdString(); }
std::string fileStem(const std::string& path) { return QFileInfo(toQt(path)).completeBaseName().toStdString(); }
std::string fileExtension(const std::string& path) { return QFileInfo(toQt(path)).suffix().toLower().toStdString(); }

Result<> checkReadable(const std::string& path) {
  const QFileInfo info(toQt(path));
  if (!info.exists()) return failure("there is no such file");
  if (!info.isFile()) return failure(info.isDir() ? "it is a folder" : "it is not an ordinary file");
  if (!info.isReadable()) return failure("you have no permission to read it");
  if (info.size() == 0) return failure("it is empty");
  return {};
}

Result<std::string> readFile(const std::string& path, std::int64_t mostBytes) {
  if (auto readable = checkReadable(path); !readable) return failure(readable.error());
  QFile file(toQt(path));
  if (file.size() > mostBytes) return failure("it is larger than " + std::to_string(mostBytes >> 20) + " MB");
  std::string bytes(file.size(), '\0');
  if (!file.open(QIODevice::ReadOnly) || file.read(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
    return failure(file.errorString().toStdString());
  }
  return bytes;
}

Result<std::string> readTextFile(const std::string& path) { return readFile(path, 128 << 20).map(decodeText); }

Result<> writeFile(const std::string& path, std::string_view bytes) {
  const QFileInfo info(toQt(path));
  if (!info.dir().exists()) return failure("its folder does not exist");
  // The rename would put a file in the place of a device.
  if (info.exists() && !info.isFile()) return failure(info.isDir() ? "it is a folder" : "it is not an ordinary file");
  QSaveFile file(toQt(path));
  if (file.open(QIODevice::WriteOnly) && file.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes) &&
      file.commit()) {
    return {};
  }
  return failure(file.errorString().toStdString());
}

}  // namespace grouser
