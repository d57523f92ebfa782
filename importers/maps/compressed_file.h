// Reads maps and heightmaps that are downloaded compressed.
#pragma once

#include <string>

#include "simcore/core/result.h"

namespace grouser {

/// The lower-case extension of a file, or of what is in it: "osm" for "town.osm" and for "town.osm.bz2".
std::string contentExtension(const std::string& path);

/// A file's bytes, unpacked if they are gzip or bzip2. Of a zip, the member that has `contentExtension(path)`. The
/// limit on a file's size holds for the unpacked bytes too.
Result<std::string> readUnpacked(const std::string& path);

}  // namespace grouser
