#include "app/window/preferences.h"

#include <QFileInfo>
#include <optional>

namespace grouser {

std::optional<Quality> Preferences::quality() const { return qualityNamed(get("quality").toString().toStdString()); }

QStringList Preferences::recentFiles() const {
  QStringList paths = get("recent").toStringList();
  paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
  return paths;
}

void Preferences::noteRecent(const QString& path) {
  QStringList paths = get("recent").toStringList();
  paths.removeAll(path);
  paths.prepend(path);
  set("recent", paths.mid(0, 10));
}

}  // namespace grouser
