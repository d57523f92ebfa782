#pragma once

#include <QMainWindow>
#include <QString>
#include <functional>
#include <vector>

#include "app/window/dialogs.h"

namespace grouser {

/// One row of the table that the menus, the toolbar and the shortcuts are all made from.
struct ActionRow {
  QString menu;
  QString text;  ///< Empty for a separator.
  QString shortcut;
  QString icon;  ///< A row with an icon is on the toolbar too.
  std::function<void()> run;
  std::function<bool()> isEnabled;
  std::function<bool()> isChecked;
  std::function<QString()> detail;  ///< Follows the text in the menu.
};

std::vector<ActionRow> actionTable(QMainWindow& window, Workspace& workspace, Dialogs& dialogs);

}  // namespace grouser
