#include "importers/model/reader/file_locator.h"

#include <QFileInfo>
#include <QUrl>
#include <algorithm>
#include <utility>

#include "importers/files/files.h"

namespace grouser {
namespace {

/// A reference may be in any encoding, and the list of relocations is JSON, which holds only UTF-8.
std::string relocationKey(const std::string& reference) { return toQt(reference).toStdString(); }

}  // namespace

FileLocator::FileLocator(const std::string& modelPath, std::string fence, Model& model)
    : modelPath_(modelPath), folder_(QFileInfo(toQt(modelPath)).dir()), fence_(std::move(fence)), model_(model) {
  if (!QFileInfo::exists(toQt(relocationsFileFor(modelPath)))) return;
  model.files.push_back(relocationsFileFor(modelPath));
  Result<Relocations> read = readRelocations(modelPath);
  if (!read) model.warnings.push_back(read.error());
  relocations_ = std::move(read).value_or(Relocations());
}

std::optional<std::string> FileLocator::locate(const std::string& reference) const {
  const QString given = toQt(reference).trimmed().replace('\\', '/');
  QStringList paths{given, QUrl::fromPercentEncoding(given.toUtf8())};
  if (given.startsWith("file:")) paths = {QUrl(given).toLocalFile()};
  if (const auto moved = relocations_.find(relocationKey(reference)); moved != relocations_.end())
    paths.prepend(toQt(moved->second));
  for (const QString& path : paths) {
    const std::string found = spelledAsOnDisk(folder_.filePath(path).toStdString());
    if (QFileInfo(toQt(found)).isFile() && isWithinFence(found)) return found;
  }
  return {};
}

std::optional<std::string> FileLocator::locateOrBeside(const std::string& reference) const {
  const std::optional<std::string> found = locate(reference);
  return found ? found : locate(reference.substr(reference.find_last_of("/\\") + 1));
}

bool FileLocator::isWithinFence(const std::string& path) const {
  return fence_.empty() || absolutePath(path).starts_with(fence_ + '/');
}

std::string FileLocator::record(const std::string& reference, const std::string& path) {
  if (std::ranges::count(model_.files, path) == 0) model_.files.push_back(path);
  model_.references[relocationKey(reference)] = path;
  return path;
}

}  // namespace grouser
