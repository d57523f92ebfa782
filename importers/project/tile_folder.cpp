#include "importers/project/tile_folder.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include "importers/files/files.h"
#include "importers/project/level_parts.h"

namespace grouser {
namespace {

constexpr std::size_t tileHashDigits = 16;

/// Whether a file may refer to tiles: a project, or a copy as editors, git and users name them ("a.grouser.bak",
/// "a.grouser~", "a.grouser.orig", "a.bak").
bool mayNameTiles(const QString& name, const QString& projectStem) {
  if (name.contains(".grouser-run", Qt::CaseInsensitive)) return false;  // A run holds its own tiles.
  static const QRegularExpression copyEnding(R"((\.(bak|backup|old|orig|json|txt)|~)$)",
                                             QRegularExpression::CaseInsensitiveOption);
  return name.contains(".grouser", Qt::CaseInsensitive) ||
         (name.contains(projectStem, Qt::CaseInsensitive) && name.contains(copyEnding));
}

}  // namespace

std::string tileFolderOf(const std::string& project) {
  const std::string real = realPath(project);
  return folderOfFile(real).filePath(toQt(fileStem(real) + ".terrain")).toStdString();
}

std::string TileWriter::store(const TerrainTile& tile) {
  const std::string bytes = encodeTile(tile);
  const std::string name = hashOfBytes(bytes) + ".tile";
  const std::string path = folder_ + '/' + name;
  if (status_ && stored_.insert(name).second && readFile(path, 1).value_or("") != bytes) {
    QDir().mkdir(toQt(folder_));
    status_ = QFileInfo(toQt(folder_)).isDir()
                  ? writeFile(path, bytes)
                  : failure("the folder " + fileName(folder_) + " cannot be made beside it");
  }
  return fileName(folder_) + '/' + name;
}

void TileWriter::removeUnused() const {
  // A folder that is a symbolic link may be shared with projects elsewhere, so delete nothing from it.
  if (QFileInfo(toQt(folder_)).isSymLink()) return;
  static const QRegularExpression tileName("^[0-9a-f]{16}\\.tile$");
  QDir folder(toQt(folder_));
  std::set<std::string> unused;
  for (const QString& name : folder.entryList(QDir::Files, QDir::Unsorted)) {
    if (name.contains(tileName) && !stored_.contains(name.toStdString())) unused.insert(name.toStdString());
  }
  if (unused.empty()) return;
  // The files are searched as text, so that one which is damaged or in conflict keeps its tiles too.
  for (const QFileInfo& file : folderOfFile(folder_).entryInfoList(QDir::Files | QDir::Hidden, QDir::Unsorted)) {
    if (file.size() == 0 || !mayNameTiles(file.fileName(), toQt(fileStem(folder_)))) continue;
    const Result<std::string> text = readTextFile(file.filePath().toStdString());
    if (!text) return;
    constexpr std::string_view ending = ".tile";
    for (std::size_t at = tileHashDigits; (at = text->find(ending, at)) != std::string::npos; ++at)
      unused.erase(text->substr(at - tileHashDigits, tileHashDigits + ending.size()));
  }
  for (const std::string& name : unused) folder.remove(toQt(name));
  QDir().rmdir(toQt(folder_));  // Does nothing unless the folder is empty.
}

}  // namespace grouser
