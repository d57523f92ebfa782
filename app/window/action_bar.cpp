#include "app/window/action_bar.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>
#include <algorithm>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "app/window/preferences.h"
#include "editor/panels/style.h"

namespace grouser {

namespace {

QString shortcutKeyOf(const QAction& action) {
  return "shortcuts/" + action.objectName().remove(QChar(0x2026)).replace(' ', '_');
}

}  // namespace

ActionBar::ActionBar(QMainWindow& window, std::vector<ActionRow> rows, const std::function<void()>& afterEach) {
  const Preferences preferences;
  std::map<QString, QMenu*> submenus;
  QMenu* menu = nullptr;
  for (ActionRow& row : rows) {
    if (!menu || menu->title() != row.menu) menu = window.menuBar()->addMenu(row.menu);
    if (row.menu == "&View") viewMenu_ = menu;
    if (row.text.isEmpty()) {
      menu->addSeparator();
      continue;
    }
    const QString folder = row.text.contains('/') ? row.text.section('/', 0, 0) : "";
    if (!folder.isEmpty() && !submenus[folder]) submenus[folder] = menu->addMenu(folder);
    row.text = row.text.section('/', -1);
    auto* action = new QAction(row.icon.isEmpty() ? QIcon() : iconNamed(row.icon), row.text, &window);
    QObject::connect(action, &QAction::triggered, &window, [afterEach, run = row.run] { run(), afterEach(); });
    (folder.isEmpty() ? menu : submenus[folder])->addAction(action);
    action->setObjectName(row.text);
    action->setIconText(row.text);
    action->setCheckable(row.isChecked != nullptr);
    action->setIconVisibleInMenu(!action->isCheckable());
    action->setProperty("menu", QString(row.menu).remove('&'));
    action->setProperty("folder", folder);
    action->setProperty("usualKeys", row.shortcut);
    action->setProperty("offInPlay", row.offInPlay);
    action->setShortcuts(
        QKeySequence::listFromString(preferences.get(shortcutKeyOf(*action), row.shortcut).toString()));
    actions_.emplace_back(action, std::move(row));
  }
  rememberShortcuts(window);
  addToolbar(window);
}

void ActionBar::addToolbar(QMainWindow& window) const {
  QToolBar* toolbar = window.addToolBar("Toolbar");
  toolbar->setObjectName("Toolbar");
  toolbar->setMovable(false);
  toolbar->setIconSize({20, 20});
  const QStringList wordless{"New",   "Open…", "Save", "Undo",  "Redo",     "Import Model…",
                             "Pause", "Step",  "Stop", "Focus", "Commands…"};
  for (const QStringList& group : QList<QStringList>{
           {"New", "Open…", "Save", "Import Model…"},
           {"Undo", "Redo"},
           {"Select", "Draw Road", "Place Car", "Bind", "Terrain", "Scatter", "Water", "Row", "Zone", "Route"},
           {"Play", "Pause", "Step", "Stop", "Trial"},
           {"Focus", "Commands…"}}) {
    if (!toolbar->actions().empty()) toolbar->addSeparator();
    for (QAction* action : named(group)) {
      toolbar->addAction(action);
      if (!wordless.contains(action->objectName()))
        static_cast<QToolButton*>(toolbar->widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
  }
}

QList<QAction*> ActionBar::named(const QStringList& names) const {
  QList<QAction*> found;
  for (const QString& name : names)
    found << std::ranges::find(actions_, name, [](const auto& entry) { return entry.second.text; })->first;
  return found;
}

void ActionBar::showState(bool playing) {
  for (const auto& [action, row] : actions_) {
    action->setEnabled(!(row.offInPlay && playing) && (!row.isEnabled || row.isEnabled()));
    if (row.isChecked) action->setChecked(row.isChecked());
    if (row.detail) action->setText((row.text + ' ' + row.detail().replace('&', "&&")).trimmed());
  }
}

QList<QAction*> commandsOf(const QWidget& window) {
  QList<QAction*> actions = window.findChildren<QAction*>(Qt::FindDirectChildrenOnly);
  actions.removeIf([](const QAction* action) { return !action->property("menu").isValid(); });
  return actions;
}

void rememberShortcuts(const QWidget& window) {
  Preferences preferences;
  for (QAction* action : commandsOf(window)) {
    const QString keys = QKeySequence::listToString(action->shortcuts());
    const bool usual =
        keys == QKeySequence::listToString(QKeySequence::listFromString(action->property("usualKeys").toString()));
    preferences.set(shortcutKeyOf(*action), usual ? QVariant() : keys);
    action->setToolTip(action->objectName() +
                       (keys.isEmpty() ? "" : " (" + action->shortcut().toString(QKeySequence::NativeText) + ')'));
  }
}

}  // namespace grouser
