// Reads maps and heightmaps that are downloaded compressed.
#pragma once

#include <string>

#include "simcore/core/result.h"

namespace grouser {

/// The lower-case extension of a file, or of what is in it: "osm" for "town.osm" and for "town.osm.bz2".
std::string contentExtension(const std::string& path);

/// A file's bytes, decompressed if it is gzip or bzip2. For a ZIP archive, the first member whose extension is
/// `contentExtension(path)`. The file size limit also applies to the decompressed bytes.
Result<std::string> readUnpacked(const std::string& path);

}  // namespace grouser
