// Builds the window's menus and toolbar from the action table, with the user's own shortcuts.
#pragma once

#include <QList>
#include <functional>
#include <utility>
#include <vector>

#include "app/window/actions.h"

class QAction;
class QMenu;
class QWidget;

namespace grouser {

class ActionBar {
 public:
  /// `afterEach` is called when an action has run.
  ActionBar(QMainWindow& window, std::vector<ActionRow> rows, const std::function<void()>& afterEach);

  QList<QAction*> named(const QStringList& names) const;
  QMenu& viewMenu() const { return *viewMenu_; }
  void showState(bool playing);

 private:
  void addToolbar(QMainWindow& window) const;

  std::vector<std::pair<QAction*, ActionRow>> actions_;
  QMenu* viewMenu_ = nullptr;
};

/// The window's actions that were made from the action table.
QList<QAction*> commandsOf(const QWidget& window);
void rememberShortcuts(const QWidget& window);

}  // namespace grouser
