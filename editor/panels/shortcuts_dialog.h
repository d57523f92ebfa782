// The Shortcuts dialog, which rebinds the keys of the window's commands.
#pragma once

#include <QDialog>

class QAction;
class QLabel;
class QTreeWidget;

namespace grouser {

/// Changes take effect immediately. An action's `usualKeys` property holds its default keys.
class ShortcutsDialog : public QDialog {
 public:
  ShortcutsDialog(QWidget& window, QList<QAction*> actions);

  /// Binds `keys` to `action`, and removes them from any other command.
  void assign(QAction& action, const QKeySequence& keys);

 private:
  void showKeys();

  QList<QAction*> actions_;
  QTreeWidget* tree_;
  QLabel* note_;
};

}  // namespace grouser
