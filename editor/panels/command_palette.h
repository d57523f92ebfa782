#pragma once

#include <QDialog>

class QAction;
class QLineEdit;
class QListWidget;

namespace grouser {

/// Finds any of the window's commands by some letters of its name, and runs it.
class CommandPalette : public QDialog {
 public:
  CommandPalette(QWidget& window, QList<QAction*> actions);

  /// Once it has been accepted.
  QAction* chosen() const;

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void filter();

  QList<QAction*> actions_;
  QLineEdit* line_;
  QListWidget* list_;
};

/// "File: Save". An action's `menu` property names its menu, and its object name is its own.
QString commandName(const QAction& action);

}  // namespace grouser
