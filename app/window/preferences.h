// The user's editor settings, which persist between launches in an INI file.
#pragma once

#include <QSettings>
#include <QStringList>
#include <optional>

#include "editor/viewport/quality.h"

namespace grouser {

class Preferences {
 public:
  QVariant get(const QString& key, const QVariant& otherwise = {}) const { return file_.value(key, otherwise); }
  /// An invalid value removes the key.
  void set(const QString& key, const QVariant& value) {
    value.isValid() ? file_.setValue(key, value) : file_.remove(key);
  }

  /// The chosen rendering quality, or empty for automatic.
  std::optional<Quality> quality() const;

  bool hasSound() const { return get("sound", true).toBool(); }

  /// Most recent first. Files that no longer exist are left out.
  QStringList recentFiles() const;
  void noteRecent(const QString& path);

 private:
  QSettings file_{QSettings::IniFormat, QSettings::UserScope, "grouser", "editor"};
};

}  // namespace grouser
