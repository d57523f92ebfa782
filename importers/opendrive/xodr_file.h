// Reads and writes the XML of OpenDRIVE files.
#pragma once

#include <string>

#include "importers/opendrive/xodr.h"
#include "simcore/core/result.h"

namespace grouser {

/// Whether the name is that of an OpenDRIVE file, which may be compressed.
bool isOpenDriveFile(const std::string& path);

namespace xodr {

/// Begins the code of each userData element that Grouser writes.
inline constexpr std::string_view userDataPrefix = "grouser:";

/// Reads any version from 1.1 to 1.8. Each road of the result has a geometry and a lane section, and its records are
/// sorted by s. A failure gives only the cause.
Result<Document> parse(const std::string& bytes);
/// Writes version 1.7, in UTF-8.
std::string format(const Document& document);

}  // namespace xodr
}  // namespace grouser
