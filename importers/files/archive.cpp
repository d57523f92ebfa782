#include "importers/files/archive.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <clocale>
#include <utility>

#include <archive.h>
#include <archive_entry.h>

#include "importers/files/files.h"
#include "simcore/core/limits.h"

namespace grouser {
namespace {

constexpr std::size_t archiveBlockBytes = 1 << 16;

/// An entry's name without whatever would lead out of the folder: a root, a drive or "..".
std::string confinedName(const char* name) {
  QStringList parts = toQt(name).replace('\\', '/').replace(':', '_').split('/', Qt::SkipEmptyParts);
  parts.removeIf([](const QString& part) { return part == "." || part == ".."; });
  return parts.join('/').toStdString();
}

}  // namespace

/// Owns libarchive's handle. libarchive converts entry names to the thread's locale and drops those that it cannot
/// convert, so the thread's locale is set to UTF-8 for the Reader's lifetime.
class ZipUnpacker::Reader {
 public:
  Reader() { archive_read_support_format_zip(handle); }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() {
    archive_read_free(handle);
    uselocale(usual_);
    if (utf8_) freelocale(utf8_);
  }

  tl::unexpected<std::string> damaged() const {
    const char* cause = archive_error_string(handle);
    return failure("it is damaged, or is not a ZIP archive (" +
                   toQt(cause ? cause : "cut short").trimmed().toStdString() + ")");
  }

  archive* const handle = archive_read_new();

 private:
  locale_t utf8_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t usual_ = uselocale(utf8_);
};

ZipUnpacker::ZipUnpacker(Filter wanted, Limits limits, const std::atomic<bool>* cancelled)
    : wanted_(std::move(wanted)), limits_(limits), cancelled_(cancelled) {}

Result<> ZipUnpacker::copyEntry(Reader& reader, const std::string& path) {
  QFile file(toQt(path));
  const auto unwritable = [&] {
    return failure("its " + fileName(path) + " cannot be unpacked (" + file.errorString().toStdString() + ")");
  };
  QDir().mkpath(QFileInfo(file).path());
  if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) return unwritable();
  std::vector<char> block(archiveBlockBytes);
  while (const auto count = archive_read_data(reader.handle, block.data(), block.size())) {
    if (count < 0) return reader.damaged();
    if (cancelled_ && *cancelled_) return failure("it was cancelled");
    bytes_ += count;
    if (bytes_ > limits_.megabytes << 20)
      return failure(limits::exceededMessage(limits_.megabytes, "MB once unpacked"));
    if (file.write(block.data(), count) != count) return unwritable();
  }
  return {};
}

Result<std::vector<std::string>> ZipUnpacker::unpack(const std::string& archivePath, const std::string& folder) {
  Reader reader;
  if (archive_read_open_filename(reader.handle, QFile::encodeName(toQt(archivePath)), archiveBlockBytes) != ARCHIVE_OK)
    return reader.damaged();
  std::vector<std::string> names;
  archive_entry* entry = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader.handle, &entry)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN) return reader.damaged();
    if (++entries_ > limits_.entries) return failure(limits::exceededMessage(limits_.entries, "files"));
    if (archive_entry_filetype(entry) != AE_IFREG || !archive_entry_pathname(entry)) continue;
    std::string name = confinedName(archive_entry_pathname(entry));
    if (!wanted_(name)) continue;
    if (archive_entry_is_encrypted(entry)) return failure("it needs a password; unpack it yourself");
    if (const Result<> copied = copyEntry(reader, std::string(folder).append("/").append(name)); !copied)
      return failure(copied.error());
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace grouser
