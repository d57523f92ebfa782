#include "importers/project/git_merge.h"

#include <QProcess>

#include "importers/files/files.h"
#include "importers/project/level_parts.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

/// The stages of git's index, for a file that is in conflict.
enum Stage { BaseStage = 1, OurStage = 2, TheirStage = 3 };

Result<std::string> runGit(const QDir& folder, const QStringList& arguments) {
  QProcess git;
  git.start("git", QStringList{"-C", folder.path(), "--literal-pathspecs"} + arguments);
  if (!git.waitForFinished(-1)) return failure("git cannot be started");
  if (git.exitStatus() != QProcess::NormalExit || git.exitCode() != 0)
    return failure("git holds no unfinished merge of it");
  return git.readAllStandardOutput().toStdString();
}

/// Reads a terrain tile from disk, or else from git's history. A tile is named by the hash of its contents, so any
/// commit that has the name has the right bytes.
Result<std::string> readTileOrHistory(const QDir& folder, const std::string& stored) {
  Result<std::string> onDisk = readFile(fullPathIn(folder, stored), 1);
  if (onDisk && hashOfBytes(*onDisk) == fileStem(stored)) return onDisk;
  const QString path = "./" + toQt(stored);
  // These commits added the file or deleted it.
  const std::string commits = runGit(folder, {"rev-list", "--all", "--full-history", "--", path}).value_or("");
  for (const QString& commit : toQt(commits).split('\n', Qt::SkipEmptyParts)) {
    if (Result<std::string> bytes = runGit(folder, {"cat-file", "blob", commit + ':' + path})) return bytes;
  }
  return onDisk;
}

}  // namespace

Result<MergedLevel> mergeFromGit(const std::string& path, MergeSide preferred) {
  const QDir folder = folderOfFile(realPath(path));
  const LevelReader reader{[&](const std::string& stored) { return fullPathIn(folder, stored); },
                           [&](const std::string& stored) { return readTileOrHistory(folder, stored); }};
  const auto bytesAt = [&](Stage stage) {
    return runGit(folder, {"cat-file", "blob", ':' + QString::number(stage) + ":./" + toQt(fileName(realPath(path)))});
  };
  const auto levelAt = [&](Stage stage) {
    std::vector<std::string> warnings;
    return bytesAt(stage).and_then(decodeExactText).and_then(parseJson).and_then([&](Json json) {
      return levelFromJson(std::move(json), reader, warnings);
    });
  };
  // There is no base where both branches have added the file.
  const std::array levels{levelAt(OurStage), levelAt(TheirStage), bytesAt(BaseStage) ? levelAt(BaseStage) : Level()};
  const auto refusal = [&](const std::string& cause) { return "Cannot merge " + path + ": " + cause + "."; };
  for (const Result<Level>& level : levels) {
    if (!level) return failure(refusal(level.error()));
  }
  return mergeLevels(*levels[2], *levels[0], *levels[1], preferred).map_error(refusal);
}

std::string describeConflicts(const MergedLevel& merged) {
  return "Both branches have changed " + listFirst(merged.conflicts, 10) + '.';
}

}  // namespace grouser
