// The table of the editor's commands: each one's menu, name, shortcut, icon and handler.
#pragma once

#include <QString>

class QMainWindow;

namespace grouser {

struct Dialogs;
class Workspace;

/// One row of the table that the menus, the toolbar, the palette and the shortcuts are all made from.
struct ActionRow {
  QString menu;
  QString text;  ///< Unique, or empty for a separator. "Samples/Ring" is in a submenu.
  QString shortcut;
  QString icon;
  std::function<void()> run;
  std::function<bool()> isEnabled;
  std::function<bool()> isChecked;
  std::function<QString()> detail;  ///< Appended to `text` in the menu, as in "Undo Move".
  bool offInPlay = false;           ///< Disabled during play, which frees its key for driving.
};

std::vector<ActionRow> actionTable(QMainWindow& window, Workspace& workspace, Dialogs& dialogs);

}  // namespace grouser
