#pragma once

#include <string>

#include "simcore/core/result.h"

// Copies of files that a save is about to replace. A backup is named FILE.1.bak, FILE.2.bak and so on, and is never
// written over. A failure gives only the cause.
namespace grouser {

/// Returns the backup's path, or nothing where there is no file to copy.
Result<std::string> makeBackup(const std::string& path);
/// Makes a backup if the JSON file holds comments, which a save cannot write again. Returns what to tell the user.
Result<std::string> backUpComments(const std::string& path);

}  // namespace grouser
