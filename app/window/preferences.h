#pragma once

#include <QSettings>
#include <QStringList>
#include <optional>

#include "editor/viewport/quality.h"

namespace grouser {

/// What the editor remembers for its user from one start to the next.
class Preferences {
 public:
  QVariant get(const QString& key, const QVariant& otherwise = {}) const { return file_.value(key, otherwise); }
  /// An invalid value removes the key.
  void set(const QString& key, const QVariant& value) {
    value.isValid() ? file_.setValue(key, value) : file_.remove(key);
  }

  /// Nothing for automatic.
  std::optional<Quality> quality() const;

  /// The latest first, without those that are gone.
  QStringList recentFiles() const;
  void noteRecent(const QString& path);

 private:
  QSettings file_{QSettings::IniFormat, QSettings::UserScope, "grouser", "editor"};
};

}  // namespace grouser
