#include "app/window/actions.h"

#include <QApplication>
#include <QClipboard>
#include <QMainWindow>

#include "app/window/dialogs.h"
#include "app/window/game_window.h"
#include "app/window/main_window.h"
#include "app/window/manual.h"
#include "app/window/preferences.h"
#include "app/window/prompts.h"
#include "editor/document/arrange.h"
#include "editor/document/catalogue.h"
#include "editor/document/clipboard.h"
#include "editor/document/commands.h"
#include "editor/document/hitching.h"
#include "editor/document/landscape_commands.h"
#include "editor/document/mission_commands.h"
#include "editor/document/prefabs.h"
#include "editor/document/road_commands.h"
#include "editor/panels/outliner.h"
#include "editor/panels/style.h"
#include "editor/tools/rig_commands.h"
#include "editor/viewport/renderer.h"
#include "importers/files/files.h"
#include "importers/project/samples.h"
#include "simcore/sim/problems.h"

namespace grouser {

namespace {

using Test = std::function<bool()>;

/// Builds the rows. They outlive this builder, so their lambdas must capture the objects it refers to, never `this`.
class ActionTable {
 public:
  ActionTable(QMainWindow& parent, Workspace& space, Dialogs& asking)
      : window_(parent), workspace_(space), dialogs_(asking), document_(space.document()) {
    for (const auto& [title, fill] : {std::pair("&File", &ActionTable::addFile),
                                      {"&Edit", &ActionTable::addEdit},
                                      {"&Add", &ActionTable::addItems},
                                      {"&Tools", &ActionTable::addTools},
                                      {"Ri&g", &ActionTable::addRig},
                                      {"&Roads", &ActionTable::addRoads},
                                      {"&Mission", &ActionTable::addMission},
                                      {"&Play", &ActionTable::addPlay},
                                      {"&View", &ActionTable::addView},
                                      {"&Help", &ActionTable::addHelp}}) {
      menu_ = title;
      (this->*fill)();
    }
  }

  std::vector<ActionRow> rows;

 private:
  ActionRow& add(const QString& text, const QString& keys, const QString& icon, std::function<void()> run,
                 Test enabled = {}) {
    return rows.emplace_back(ActionRow{menu_, text, keys, icon, std::move(run), std::move(enabled)});
  }
  void addSeparator() { rows.push_back({menu_}); }

  ActionRow& addSwitch(const QString& text, const std::function<bool&()>& flag, const QString& keys = {},
                       const QString& icon = {}) {
    ActionRow& row = add(text, keys, icon, [flag, &workspace = workspace_] { flag() ^= true, workspace.refresh(); });
    row.isChecked = flag;
    return row;
  }

  ActionRow& addCommand(const QString& text, const QString& keys, const QString& icon, void (*command)(Document&),
                        Test enabled = {}) {
    return add(
        text, keys, icon, [command, &document = document_] { command(document); }, std::move(enabled));
  }

  /// Wraps a command that can fail, so that its error appears in the status line.
  std::function<void()> refusable(std::function<Result<>()> command) const {
    return [command = std::move(command), &window = window_] {
      if (const Result<> done = command(); !done) notice(window, toQt(done.error()));
    };
  }

  void addFile() {
    Dialogs& dialogs = dialogs_;
    add("Start Page", "", "home", [&] { dialogs.project.showStartPage(); });
    add("New", "Ctrl+N", "new", [&] { dialogs.project.startNew(); });
    add("Open…", "Ctrl+O", "open", [&] { dialogs.project.chooseAndOpen(); });
    for (const SampleEntry& sample : samples())
      add("Samples/Sample: " + toQt(sample.title), "", "",
          [&] { dialogs.project.open(std::string(samplePrefix) + sample.name); });
    addSeparator();
    add("Save", "Ctrl+S", "save", [&] { dialogs.project.save(); });
    add("Save As…", "Ctrl+Shift+S", "", [&] { dialogs.project.saveAs(); });
    add("Recover Unsaved Work…", "", "", [&] { dialogs.project.recover(); });
    add("Locate Missing Files…", "", "", [&] { dialogs.project.locateAll(); });
    addSeparator();
    add("Import Model…", "Ctrl+I", "import", [&] { dialogs.imports.chooseAndImport(); });
    add("Import Map…", "", "road", [&] { dialogs.imports.chooseAndImportPlace(true); });
    add("Import OpenDRIVE…", "", "", [&] { dialogs.imports.chooseAndImportOpenDrive(); });
    add("Import Heightmap…", "", "terrain", [&] { dialogs.imports.chooseAndImportPlace(false); });
    const auto vehicle = [&document = document_] {
      return document.selectedVehicle() ? document.selectedVehicle() : document.level().settings().player;
    };
    const Test hasRun = [&workspace = workspace_] { return workspace.playMode().hasRun(); };
    add("Export/Godot Project…", "", "", [&] { dialogs.exports.exportGodot(); });
    add("Export/Level…", "", "", [&] { dialogs.exports.exportLevel("glTF or OBJ (*.glb *.obj)", "level.glb"); });
    add(
        "Export/Vehicle for an Engine…", "", "", [&, vehicle] { dialogs.exports.exportVehicle(vehicle()); },
        [vehicle, &document = document_] { return document.level().entity(vehicle()) != nullptr; });
    add(
        "Export/Run as Animation…", "", "", [&] { dialogs.exports.exportAnimation(); }, hasRun);
    add(
        "Export/Run as Frames…", "", "", [&] { dialogs.exports.exportFrames(); }, hasRun);
    add("Export/Baked Level…", "", "",
        [&] { dialogs.exports.exportLevel("Baked levels (*.grouser-baked)", "level.grouser-baked"); });
    add("Export/Lane Graph…", "", "", [&] { dialogs.exports.exportLevel("JSON (*.json)", "lanes.json"); });
    add("Export/OpenDRIVE…", "", "", [&] { dialogs.exports.exportLevel("OpenDRIVE (*.xodr)", "roads.xodr"); });
    add("Export/Heightmap…", "", "",
        [&] { dialogs.exports.exportLevel("Heightmaps (*.png *.r16 *.raw)", "heights.png"); });
    add("Export/Screenshot…", "F12", "", [&] { dialogs.exports.saveScreenshot(); });
    add("Pack Project…", "", "", [&] { dialogs.exports.pack(); });
    addSeparator();
    add("Quit", "Ctrl+Q", "", [&window = window_] { window.close(); });
  }

  void addEdit() {
    Document& document = document_;
    Workspace& workspace = workspace_;
    const Test any = [&] { return !document.selection().empty(); };
    const Test entities = [&] {
      return !document.selection().empty() && document.level().entity(document.selection()[0]);
    };
    const Test instance = [&, entities] {
      return entities() && document.level().entity(document.selection()[0])->prefab;
    };
    add(
        "Undo", "Ctrl+Z", "undo", [&] { document.undo(); }, [&] { return !document.undoLabel().empty(); })
        .detail = [&] { return toQt(document.undoLabel()); };
    add(
        "Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo", [&] { document.redo(); }, [&] { return !document.redoLabel().empty(); })
        .detail = [&] { return toQt(document.redoLabel()); };
    addSeparator();
    const auto copy = [&] { QApplication::clipboard()->setText(toQt(copySelection(document))); };
    const auto copied = [] { return QApplication::clipboard()->text().toStdString(); };
    add(
        "Cut", "Ctrl+X", "cut", [&, copy] { copy(), deleteSelection(document); }, entities);
    add("Copy", "Ctrl+C", "copy", copy, entities);
    add("Paste", "Ctrl+V", "paste",
        refusable([&, copied] { return paste(document, copied(), workspace.placeInView()); }));
    add("Paste in Place", "Ctrl+Shift+V", "", refusable([&, copied] { return paste(document, copied()); }));
    addCommand("Duplicate", "Ctrl+D", "", duplicateSelection, any);
    add(
        "Delete", "Del", "delete", [&] { workspace.sendKey(ToolKey::Delete); }, any);
    add(
        "Rename", "F2", "", [&window = window_] { window.findChild<Outliner*>()->renameCurrent(); }, any);
    addCommand("Select All", "Ctrl+A", "", selectAll);
    addSeparator();
    addCommand("Group", "Ctrl+G", "group", groupSelection, entities);
    addCommand("Ungroup", "Ctrl+Shift+G", "", ungroupSelection, entities);
    add(
        "Hide", "H", "hidden", [&] { setFlag(document, document.selection(), &Entity::hidden, true); }, entities)
        .offInPlay = true;
    add(
        "Lock", "L", "locked", [&] { setFlag(document, document.selection(), &Entity::locked, true); }, entities)
        .offInPlay = true;
    addCommand("Show and Unlock All", "Alt+H", "", clearFlags);
    addCommand("Drop to Ground", "End", "ground", dropToGround, entities);
    addCommand("Prefab/Make Prefab", "", "prefab", makePrefab, entities);
    addCommand("Prefab/Apply to Prefab", "", "", applyToPrefab, instance);
    addCommand("Prefab/Revert to Prefab", "", "", revertToPrefab, instance);
    addCommand("Prefab/Unpack Prefab", "", "", unpackPrefab, instance);
    add("Couple Trailer", "", "", refusable([&] { return coupleSelection(document); }), entities);
    add("Uncouple Trailer", "", "", refusable([&] { return uncoupleSelection(document); }), entities);
    addCommand("Make Player", "", "", makeSelectionThePlayer,
               [&] { return static_cast<bool>(document.selectedVehicle()); });
    addSeparator();
    Dialogs& dialogs = dialogs_;
    add("Collision Layers…", "", "", [&] { dialogs.tools.editLayers(); });
    add("Shortcuts…", "", "keys", [&] { dialogs.tools.editShortcuts(); });
    add("Commands…", "Ctrl+P; Ctrl+Shift+P", "search", [&] { dialogs.tools.showPalette(); });
  }

  void addItems() {
    for (const CatalogueItem& item : builtInItems()) {
      if (&item != builtInItems().data() && (&item)[-1].group != item.group) addSeparator();
      add(toQt(item.title), "", "", [&dialogs = dialogs_, &item] { dialogs.imports.place(item.key); });
    }
    addCommand("Follow Camera", "", "camera", addFollowCamera);
  }

  void addTools() {
    Workspace& workspace = workspace_;
    int number = 0;
    for (const auto& [text, icon] : {std::pair("Select", "select"),
                                     {"Draw Road", "road"},
                                     {"Place Car", "car"},
                                     {"Bind", "bind"},
                                     {"Terrain", "terrain"},
                                     {"Scatter", "scatter"},
                                     {"Zone", "zone"},
                                     {"Route", "route"},
                                     {"Water", "water"},
                                     {"Row", "row"}}) {
      const auto kind = static_cast<ToolKind>(number++);
      add(text, QString::number(number % 10), icon, [&, kind] { workspace.setTool(kind); }).isChecked = [&, kind] {
        return workspace.toolKind() == kind;
      };
    }
    addSeparator();
    GizmoOptions& options = workspace.selectTool().options;
    number = 0;
    for (const auto& [text, key, icon] : {std::tuple("No Gizmo", "Q", "select"),
                                          {"Move", "W", "move"},
                                          {"Rotate", "E", "rotate"},
                                          {"Scale", "R", "scale"}}) {
      const auto mode = static_cast<GizmoMode>(number++);
      ActionRow& row = add(text, key, icon, [&, mode] { options.mode = mode, workspace.setTool(ToolKind::Select); });
      row.isChecked = [&, mode] { return options.mode == mode; };
      row.offInPlay = true;
    }
    addSwitch(
        "Local", [&]() -> bool& { return options.local; }, "X", "local")
        .offInPlay = true;
    addSwitch(
        "Snap", [&]() -> bool& { return options.snaps; }, "Y", "snap")
        .offInPlay = true;
    addSwitch(
        "Keep to Ground", [&]() -> bool& { return options.keepsToGround; }, "", "ground");
    addSeparator();
    add("Dig Bed", "", "", refusable([&document = document_] { return digSelectedBeds(document); }));
    add("Add Ground Texture…", "", "", [&dialogs = dialogs_] { dialogs.imports.chooseGroundTexture(); });
    for (const auto& [time, sunHeight] :
         {std::pair("Day", SkySettings().sunHeight), {"Evening", 6.0}, {"Night", -20.0}}) {
      add(QString("Time of Day/") + time, "", "", refusable([&document = document_, height = sunHeight] {
            return changeField(document, settingsId, {"sky", "sun_height"}, height);
          }));
    }
    addSeparator();
    add("Larger Brush or Waypoints", "]", "", [&] { workspace.resizeBrush(1); });
    add("Smaller Brush or Waypoints", "[", "", [&] { workspace.resizeBrush(-1); });
  }

  void addRig() {
    Document& document = document_;
    Workspace& workspace = workspace_;
    Dialogs& dialogs = dialogs_;
    const Test model = [&] { return document.models().find(document.level(), document.selectedAsset()) != nullptr; };
    add(
        "Test Stand", "Ctrl+T", "", [&] { workspace.toggleTestStand(); }, model)
        .isChecked = [&] { return workspace.bindTool().isTesting(); };
    addCommand("Flip Forward", "", "", flipForward, model);
    add(
        "Mirror Left", "", "", [&] { mirrorSide(document, Side::Left); }, model);
    add(
        "Mirror Right", "", "", [&] { mirrorSide(document, Side::Right); }, model);
    addSeparator();
    add(
        "Save Rig…", "", "save", [&] { dialogs.exports.saveRig(); }, model);
    add(
        "Load Rig…", "", "open", [&] { dialogs.imports.loadRig(); }, model);
  }

  void addRoads() {
    const auto road = [&](const QString& text, const QString& keys, Result<> (*command)(Document&)) {
      add(text, keys, "", refusable([command, &document = document_] { return command(document); }));
    };
    road("Split at Waypoint", "Ctrl+K", splitAtChosen);
    road("Join Two Ends", "Ctrl+J", joinChosen);
    road("Link or Unlink Two Ends", "Ctrl+L", linkChosen);
    road("Reverse", "Ctrl+R", reverseSelectedRoads);
    road("Close or Open Loop", "Ctrl+Shift+L", closeSelectedRoads);
    road("Add a Lane", "", [](Document& changed) { return changeLanesFromChosen(changed, 1, false); });
    road("Drop a Lane", "", [](Document& changed) { return changeLanesFromChosen(changed, -1, false); });
    road("Add an Oncoming Lane", "", [](Document& changed) { return changeLanesFromChosen(changed, 1, true); });
    road("Drop an Oncoming Lane", "", [](Document& changed) { return changeLanesFromChosen(changed, -1, true); });
    road("Raise Waypoints", "Ctrl+Up", [](Document& changed) { return raiseChosen(changed, 1); });
    road("Lower Waypoints", "Ctrl+Down", [](Document& changed) { return raiseChosen(changed, -1); });
    road("Make or Remove Tunnel", "", toggleTunnel);
    for (const RowStyle style : {RowStyle::Fence, RowStyle::Wall, RowStyle::Barrier, RowStyle::Hedge, RowStyle::Lamps})
      add("Line with/Roadside " + titleOf(choiceName(style)), "", "",
          refusable([style, &document = document_] { return lineSelectedRoads(document, style); }));
  }

  void addMission() {
    Document& document = document_;
    add("Add Rule", "", "rule", [&] { addRule(document); });
    addSeparator();
    add("Make Enemy", "", "", refusable([&] { return enlistSelection(document, true); }));
    add("Make Ally", "", "", refusable([&] { return enlistSelection(document, false); }));
    add("Make Breakable", "", "", refusable([&] { return makeSelectionBreakable(document); }));
    add("Make Race", "", "", refusable([&] { return makeRace(document); }));
  }

  void addPlay() {
    Workspace& workspace = workspace_;
    Dialogs& dialogs = dialogs_;
    const Test playing = [&] { return workspace.playMode().isPlaying(); };
    add(
        "Play", "F5", "play", [&] { dialogs.project.finishTyping(), workspace.playMode().play(); },
        [&] { return !workspace.playMode().isPlaying() || workspace.playMode().isPaused(); });
    add("Play Full Screen", "F11", "", [&, &window = window_] {
      dialogs.project.finishTyping();
      workspace.playMode().stop();
      const Document& document = workspace.document();
      for (const Problem& problem : findProblems(document.level(), document.models())) {
        if (problem.severity == Severity::Error)
          return notice(window, "Cannot play it as a game. " + toQt(problem.message));
      }
      auto* game = new GameWindow(document.level(), document.models(), fileStem(document.path()), &window);
      game->setAttribute(Qt::WA_DeleteOnClose);
      QObject::connect(game, &QObject::destroyed, workspace.viewport(), &Viewport::takeFocus);
      game->showOnWholeScreen();
    });
    add(
        "Pause", "F6", "pause", [&] { workspace.playMode().togglePause(); }, playing)
        .isChecked = [&] { return workspace.playMode().isPaused(); };
    add("Step", "F10", "step", [&] { dialogs.project.finishTyping(), workspace.playMode().stepOnce(); });
    add(
        "Stop", "Shift+F5", "stop", [&] { workspace.playMode().stop(); }, playing);
    add("Slower", "Ctrl+,", "", [&] { workspace.playMode().setSpeed(workspace.playMode().speed() / 2); });
    add("Faster", "Ctrl+.", "", [&] { workspace.playMode().setSpeed(workspace.playMode().speed() * 2); });
    addSeparator();
    add(
        "Replay", "Ctrl+F5", "",
        [&] { workspace.playMode().stop(), workspace.playMode().replay(*workspace.playMode().lastRun()); },
        [&] { return workspace.playMode().hasRun(); });
    const Test hasTakes = [&] { return !workspace.playMode().takes().others().empty(); };
    add(
        "Next Take", "", "",
        [&] {
          const std::vector<Takes::Take>& others = workspace.playMode().takes().others();
          const auto next =
              std::ranges::upper_bound(others, workspace.playMode().takes().currentNumber(), {}, &Takes::Take::number);
          workspace.playMode().showTake((next == others.end() ? others.front() : *next).number);
        },
        hasTakes);
    add(
        "Discard Take", "", "",
        [&] { workspace.playMode().showTake(workspace.playMode().takes().others().back().number, true); }, hasTakes);
    add(
        "Save Run…", "", "", [&] { dialogs.exports.saveRun(); }, [&] { return workspace.playMode().hasRun(); });
    add(
        "Export Plots…", "", "", [&] { dialogs.exports.exportPlots(); }, [&] { return workspace.playMode().hasRun(); });
    addSeparator();
    add("Sound", "", "", [&] { Preferences().set("sound", workspace.playMode().hasSound ^= true); }).isChecked = [&] {
      return workspace.playMode().hasSound;
    };
    add("Trial", "F8", "trial", [&] { dialogs.tools.runTrial(); });
    add("Controls…", "", "keys", [&] { dialogs.tools.editControls(); });
  }

  void addView() {
    Workspace& workspace = workspace_;
    add("Focus", "F", "focus", [&] { workspace.focus(); });
    add("Side", "Ctrl+1", "", [&] { workspace.viewAlong({-1, -0.01, 0}); });
    add("Top", "Ctrl+2", "",
        [&] { workspace.viewAlong(workspace.toolKind() == ToolKind::Bind ? Vec3(-0.02, -1, 0) : Vec3(0, -1, -0.02)); });
    add("Front", "Ctrl+3", "", [&] { workspace.viewAlong({0, -0.01, -1}); });
    addSeparator();
    add("Maximize View", "Shift+Space", "",
        [&window = window_] { static_cast<MainWindow&>(window).toggleMaximizedView(); });
    add("Grid", "", "", [&] {
      Preferences().set("grid", workspace.showsGrid ^= true), workspace.refresh();
    }).isChecked = [&] { return workspace.showsGrid; };
    addSwitch("HUD", [&]() -> bool& { return workspace.playMode().showsHud; });
    addSwitch("Statistics", [&]() -> bool& { return workspace.showsStatistics; });
    for (const OverlaySwitch& overlay : overlaySwitches)
      addSwitch("Roads and Traffic/" + toQt(overlay.title),
                [&]() -> bool& { return workspace.overlays().*overlay.member; });
    for (const auto& [text, flag] : {std::pair("Colliders", &PhysicsOverlay::colliders),
                                     {"Contacts", &PhysicsOverlay::contacts},
                                     {"Forces", &PhysicsOverlay::forces},
                                     {"Centres of Mass", &PhysicsOverlay::centres}})
      addSwitch(QString("Physics During Play/") + text,
                [&, member = flag]() -> bool& { return workspace.playMode().physicsOverlay.*member; });
    addSeparator();
    auto chosen = std::make_shared<QString>(Preferences().get("quality", "automatic").toString());
    for (const char* name : {"automatic", "low", "medium", "high"}) {
      add("Quality/" + titleOf(name) + " Quality", "", "", [&, name, chosen] {
        Preferences preferences;
        preferences.set("quality", *chosen = name);
        workspace.viewport()->setQuality(preferences.quality());
      }).isChecked = [name, chosen] { return *chosen == name; };
    }
    add("Light Theme", "", "", [] {
      applyTheme(!isLightTheme());
      Preferences().set("light_theme", isLightTheme());
    }).isChecked = isLightTheme;
    addSeparator();
  }

  void addHelp() {
    for (const auto& [text, keys, page] : {std::tuple("Manual", "F1", "README.md"),
                                           {"Tutorial", "", "docs/tutorial.md"},
                                           {"Menus and Keys", "", "docs/shortcuts.md"}})
      add(text, keys, "", [&window = window_, page = page] { showManual(window, page); });
  }

  QMainWindow& window_;
  Workspace& workspace_;
  Dialogs& dialogs_;
  Document& document_;
  QString menu_;
};

}  // namespace

std::vector<ActionRow> actionTable(QMainWindow& window, Workspace& workspace, Dialogs& dialogs) {
  return ActionTable(window, workspace, dialogs).rows;
}

}  // namespace grouser
