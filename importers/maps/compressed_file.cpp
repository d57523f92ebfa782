// Reads maps and heightmaps that are downloaded compressed, through libarchive.
#include "importers/maps/compressed_file.h"

#include <memory>
#include <vector>

#include <archive.h>
#include <archive_entry.h>

#include "importers/files/files.h"

namespace grouser {
namespace {

bool hasCompressedName(const std::string& path) {
  const std::string extension = fileExtension(path);
  return extension == "gz" || extension == "bz2" || extension == "zip";
}

Result<std::string> unpack(const std::string& packed, bool zip, const std::string& extension) {
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
  archive_read_support_filter_gzip(reader.get());
  archive_read_support_filter_bzip2(reader.get());
  // The raw format is the whole stream as one member, and passes on bytes that a browser has already unpacked.
  zip ? archive_read_support_format_zip(reader.get()) : archive_read_support_format_raw(reader.get());
  const auto damaged = failure("it is damaged or cut short, and cannot be unpacked");
  if (archive_read_open_memory(reader.get(), packed.data(), packed.size()) != ARCHIVE_OK) return damaged;
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(reader.get(), &entry);
    if (status == ARCHIVE_EOF) return failure("it holds no ." + extension + " file");
    if (status < ARCHIVE_WARN) return damaged;
    const char* name = archive_entry_pathname(entry);
    // macOS adds a "._" twin of each file, which holds only its attributes.
    if (!zip || (name && fileExtension(name) == extension && !fileName(name).starts_with("._"))) break;
  }
  std::string bytes;
  std::vector<char> block(1 << 20);
  while (const la_ssize_t count = archive_read_data(reader.get(), block.data(), block.size())) {
    if (count < 0) return damaged;
    if (bytes.size() + count > limits::fileMegabytes << 20)
      return failure("unpacked, " + limits::exceededMessage(limits::fileMegabytes, "MB"));
    bytes.append(block.data(), count);
  }
  return bytes;
}

}  // namespace

std::string contentExtension(const std::string& path) {
  return fileExtension(hasCompressedName(path) ? fileStem(path) : path);
}

Result<std::string> readUnpacked(const std::string& path) {
  if (!hasCompressedName(path)) return readFile(path);
  return readFile(path).and_then(
      [&](const std::string& packed) { return unpack(packed, fileExtension(path) == "zip", contentExtension(path)); });
}

}  // namespace grouser
