// Backs up files that a save is about to replace. Backups are named FILE.1.bak, FILE.2.bak and so on, and are never
// overwritten. An error message gives only the cause; the caller names the file.
#pragma once

#include <string>

#include "simcore/core/result.h"

namespace grouser {

/// Returns the backup's path, or an empty string if there is no file to copy. An identical backup is reused.
Result<std::string> makeBackup(const std::string& path);
/// Makes a backup if the JSON file holds comments, which a save would drop. Returns a message for the user, or "".
Result<std::string> backUpComments(const std::string& path);

}  // namespace grouser
