#pragma once

#include <QDialog>

class QAction;
class QLabel;
class QTreeWidget;

namespace grouser {

/// Changes the keys of the window's commands at once. An action's `usualKeys` property holds its default.
class ShortcutsDialog : public QDialog {
 public:
  ShortcutsDialog(QWidget& window, QList<QAction*> actions);

  /// Takes the keys from any other command that has them.
  void assign(QAction& action, const QKeySequence& keys);

 private:
  void showKeys();

  QList<QAction*> actions_;
  QTreeWidget* tree_;
  QLabel* note_;
};

}  // namespace grouser
