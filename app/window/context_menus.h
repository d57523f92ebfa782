// The menus that a right click opens in the view, the outliner and the Assets panel.
#pragma once

#include <QMainWindow>

#include "app/window/action_bar.h"

namespace grouser {

class AssetsPanel;
class Outliner;

void addContextMenus(QMainWindow& window, Workspace& workspace, Dialogs& dialogs, ActionBar& actions,
                     Outliner& outliner, AssetsPanel& assets);

}  // namespace grouser
