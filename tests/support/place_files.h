// Writes the files that maps and heightmaps are downloaded as.
#pragma once

#include <functional>
#include <sstream>
#include <string>

#include <archive.h>
#include <archive_entry.h>

namespace grouser {

/// A zip that holds `bytes` as `member`, or with `kind` "gz" or "bz2" the bytes alone, `copies` times over.
inline std::string compressed(const std::string& bytes, const std::string& kind, const std::string& member = "data",
                              int copies = 1) {
  std::string packed;
  archive* writer = archive_write_new();
  kind == "zip" ? archive_write_set_format_zip(writer) : archive_write_set_format_raw(writer);
  if (kind == "gz") archive_write_add_filter_gzip(writer);
  if (kind == "bz2") archive_write_add_filter_bzip2(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  const auto append = [](archive*, void* to, const void* block, std::size_t size) -> la_ssize_t {
    static_cast<std::string*>(to)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(writer, &packed, nullptr, append, nullptr);
  archive_entry* entry = archive_entry_new();
  archive_entry_set_pathname(entry, member.c_str());
  archive_entry_set_filetype(entry, AE_IFREG);
  archive_write_header(writer, entry);
  archive_write_data(writer, bytes.data(), bytes.size());
  archive_entry_free(entry);
  archive_write_free(writer);
  std::string streams;
  for (int i = 0; i < copies; ++i) streams += packed;
  return streams;
}

/// An Esri ASCII grid. `place` is the header's lines for the corner and the cell size.
inline std::string asciiGrid(int columns, int rows, const std::string& place,
                             const std::function<double(int column, int row)>& height) {
  std::ostringstream text;
  text << "NCOLS " << columns << "\r\nnrows\t" << rows << "\r\n" << place << "\r\n";
  for (int i = 0; i < columns * rows; ++i) text << height(i % columns, i / columns) << (i % 7 == 6 ? "\r\n" : " ");
  return text.str();
}

}  // namespace grouser
