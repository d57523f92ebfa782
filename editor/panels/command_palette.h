// The command palette: a dialog that finds any of the window's commands by part of its name.
#pragma once

#include <QDialog>

class QAction;
class QLineEdit;
class QListWidget;

namespace grouser {

class CommandPalette : public QDialog {
 public:
  CommandPalette(QWidget& window, QList<QAction*> actions);

  /// The highlighted command, or null. The caller triggers it once the dialog has been accepted.
  QAction* chosen() const;

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void filter();

  QList<QAction*> actions_;
  QLineEdit* line_;
  QListWidget* list_;
};

/// A command's full name, such as "File: Save", from the action's `menu` property and its object name.
QString commandName(const QAction& action);

}  // namespace grouser
