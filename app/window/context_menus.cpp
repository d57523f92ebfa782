#include "app/window/context_menus.h"

#include <QMenu>

#include "app/window/dialogs.h"
#include "editor/document/catalogue.h"
#include "editor/document/commands.h"
#include "editor/document/prefabs.h"
#include "editor/panels/assets_panel.h"
#include "editor/panels/outliner.h"
#include "editor/tools/picking.h"
#include "importers/files/files.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

QMenu* newMenu(QMainWindow& window) {
  auto* menu = new QMenu(&window);
  menu->setObjectName("context");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  return menu;
}

/// Adds the commands that suit the selection, in groups.
void addCommands(QMenu& menu, Workspace& workspace, const Document& document, ActionBar& actions) {
  const Level& level = document.level();
  const auto any = [&](const std::function<bool(const Entity&)>& test) {
    return std::ranges::any_of(document.selection(),
                               [&](Id id) { return level.entity(id) && test(*level.entity(id)); });
  };
  QList<QStringList> groups{{"Focus", "Rename", "Duplicate", "Cut", "Copy", "Paste", "Delete"},
                            {"Group", "Drop to Ground", "Hide", "Lock"},
                            {"Make Prefab", "Apply to Prefab", "Revert to Prefab", "Unpack Prefab"}};
  if (any([](const Entity& entity) { return vehicleKind(entity) != RigKind::None; }))
    groups.push_back({"Make Player", "Make Enemy", "Make Ally"});
  if (any([](const Entity& entity) { return entity.get<WaterSettings>() != nullptr; })) groups.push_back({"Dig Bed"});
  if (any([](const Entity& entity) { return entity.get<RoadSettings>() != nullptr; }))
    groups.push_back(
        {"Reverse", "Roadside Fence", "Roadside Wall", "Roadside Barrier", "Roadside Hedge", "Roadside Lamps"});
  actions.showState(workspace.playMode().isPlaying());
  for (const QStringList& group : groups) {
    menu.addSeparator();
    for (QAction* action : actions.named(group)) {
      if (action->isEnabled()) menu.addAction(action);
    }
  }
}

/// Selects what is under the pointer, unless it or a group that holds it is selected already.
void selectUnder(Workspace& workspace, const Pointer& pointer) {
  Document& document = workspace.document();
  const Level& level = document.level();
  const Id id = workspace.selectTool().pickAt(pointer).id;
  for (const Entity* at = level.entity(id); at; at = level.entity(at->parent)) {
    if (std::ranges::count(document.selection(), at->id) > 0) return;
  }
  document.select({id});
}

}  // namespace

void addContextMenus(QMainWindow& window, Workspace& workspace, Dialogs& dialogs, ActionBar& actions,
                     Outliner& outliner, AssetsPanel& assets) {
  Document& document = workspace.document();
  QObject::connect(workspace.viewport(), &Viewport::menuWanted, &window, [&](const Pointer& pointer) {
    if (workspace.playMode().isPlaying() || workspace.toolKind() == ToolKind::Bind) return;
    selectUnder(workspace, pointer);
    QMenu* menu = newMenu(window);
    QMenu* add = menu->addMenu("Add Here");
    const std::optional<Vec3> point = pickGround(document.scene().frame(document.level()), pointer.ray());
    for (const std::vector<CatalogueItem>& items : {builtInItems(), itemsOf(document.level())}) {
      for (const CatalogueItem& item : items)
        add->addAction(toQt(item.title).replace('&', "&&"), &window,
                       [&dialogs, key = item.key, point] { dialogs.imports.place(key, point); });
    }
    addCommands(*menu, workspace, document, actions);
    menu->popup(workspace.viewport()->mapToGlobal(QPointF(pointer.pixel.x, pointer.pixel.y).toPoint()));
  });

  outliner.setContextMenuPolicy(Qt::CustomContextMenu);
  QObject::connect(&outliner, &QWidget::customContextMenuRequested, &window, [&](const QPoint& place) {
    QMenu* menu = newMenu(window);
    addCommands(*menu, workspace, document, actions);
    menu->popup(outliner.viewport()->mapToGlobal(place));
  });

  assets.setContextMenuPolicy(Qt::CustomContextMenu);
  QObject::connect(&assets, &QWidget::customContextMenuRequested, &window, [&](const QPoint& place) {
    QMenu* menu = newMenu(window);
    if (const QListWidgetItem* item = assets.itemAt(place)) {
      const std::string key = item->data(Qt::UserRole).toString().toStdString();
      menu->addAction("Add to the Level", &window, [&dialogs, key] { dialogs.imports.place(key); });
      if (const Id id = idInKey(key); document.level().asset(id) || document.level().prefab(id)) {
        menu->addAction("Show Its Settings", &window, [&document, id] { document.select({id}); });
        menu->addAction("Delete", &window, [&document, id] { document.select({id}), deleteSelection(document); });
      }
      menu->addSeparator();
    }
    menu->addActions(actions.named({"Import Model…", "Add Ground Texture…"}));
    menu->popup(assets.viewport()->mapToGlobal(place));
  });
}

}  // namespace grouser
