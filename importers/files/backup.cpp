#include "importers/files/backup.h"

#include <QFileInfo>

#include "importers/files/files.h"
#include "simcore/level/fields/json_text.h"

namespace grouser {

Result<std::string> makeBackup(const std::string& path) {
  if (!QFileInfo::exists(toQt(path))) return "";
  const Result<std::string> bytes = readFile(path);
  if (!bytes) return failure("it cannot be read for a backup: " + bytes.error());
  for (int number = 1;; ++number) {
    std::string backup = realPath(path) + '.' + std::to_string(number) + ".bak";
    if (readFile(backup) == bytes) return backup;
    if (QFileInfo::exists(toQt(backup))) continue;
    if (const Result<> done = writeFile(backup, *bytes); !done)
      return failure("its backup " + fileName(backup) + " cannot be written: " + done.error());
    return backup;
  }
}

Result<std::string> backUpComments(const std::string& path) {
  if (!hasJsonComments(readTextFile(path).value_or(""))) return "";
  return makeBackup(path).map([&](const std::string& backup) {
    return fileName(path) + " held comments, which a save does not write. Your file is kept as " + fileName(backup) +
           '.';
  });
}

}  // namespace grouser
