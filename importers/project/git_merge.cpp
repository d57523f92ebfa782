#include "importers/project/git_merge.h"

#include <QProcess>

#include "importers/files/files.h"
#include "importers/project/level_parts.h"
#include "importers/project/project_file.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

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

/// The names by which git knows the three versions of a merge. A file's path follows each after a colon.
struct Revisions {
  QString base = ":1";  ///< The stages of git's index, for a file that is in conflict.
  QString ours = ":2";
  QString theirs = ":3";
};

/// Git sees no conflict where two branches have given one id to different things. Its merge is then committed, but
/// does not open, and the versions are that commit's parents.
Result<Revisions> findRevisions(const std::string& path, const QDir& folder, const QString& file) {
  if (isInConflict(path)) return Revisions{};
  const Result<std::string> base = runGit(folder, {"merge-base", "HEAD^1", "HEAD^2"});
  if (!base || !runGit(folder, {"diff", "--quiet", "HEAD", "--", file}) || readProjectFile(path))
    return failure("it holds no conflict markers, so it is left as it is");
  return Revisions{toQt(*base).trimmed(), "HEAD^1", "HEAD^2"};
}

struct Version {
  Level level;
  std::set<Id> writtenIds;  ///< Those that stand in the file. The level's others were given out on reading.
};

}  // namespace

Result<MergedLevel> mergeFromGit(const std::string& path, MergeSide preferred) {
  const QDir folder = folderOfFile(realPath(path));
  const LevelReader reader{[&](const std::string& stored) { return fullPathIn(folder, stored); },
                           [&](const std::string& stored) { return readTileOrHistory(folder, stored); }};
  const auto refusal = [&](const std::string& cause) { return "Cannot merge " + path + ": " + cause + "."; };
  const QString file = "./" + toQt(fileName(realPath(path)));
  const Result<Revisions> revisions = findRevisions(path, folder, file);
  if (!revisions) return failure(refusal(revisions.error()));
  const auto bytesAt = [&](const QString& name) { return runGit(folder, {"cat-file", "blob", name + ':' + file}); };
  const auto versionAt = [&](const QString& name) {
    return bytesAt(name).and_then(decodeExactText).and_then(parseJson).and_then([&](Json json) {
      std::vector<std::string> warnings;
      const std::vector<Id> ids = idsIn(json);
      return levelFromJson(std::move(json), reader, warnings).map([&](Level level) {
        return Version{std::move(level), {ids.begin(), ids.end()}};
      });
    });
  };
  // There is no base where both branches have added the file.
  const Result<Version> base = bytesAt(revisions->base) ? versionAt(revisions->base) : Version();
  const std::array sides{versionAt(revisions->ours), versionAt(revisions->theirs)};
  if (!base) return failure(refusal(base.error()));
  for (const Result<Version>& side : sides) {
    if (!side) return failure(refusal(side.error()));
    std::set<Id> shared;
    std::ranges::set_intersection(base->writtenIds, side->writtenIds, std::inserter(shared, shared.end()));
    if (const Result<> same = checkRecordsCorrespond(base->level, side->level, shared); !same)
      return failure(refusal(same.error()));
  }
  return mergeLevels(base->level, sides[0]->level, sides[1]->level, preferred).map_error(refusal);
}

std::string describeConflicts(const MergedLevel& merged) {
  return "Both branches have changed " + listFirst(merged.conflicts, 10) + '.';
}

}  // namespace grouser
