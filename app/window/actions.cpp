#include "app/window/actions.h"

#include <QMainWindow>
#include <QStatusBar>

#include "editor/document/commands.h"
#include "editor/document/road_commands.h"
#include "editor/tools/rig_commands.h"
#include "importers/files/files.h"
#include "importers/project/samples.h"

namespace grouser {

std::vector<ActionRow> actionTable(QMainWindow& window, Workspace& workspace, Dialogs& dialogs) {
  Document& document = workspace.document();
  const auto hasSelection = [&] { return !document.selection().empty(); };
  const auto hasVehicle = [&] { return static_cast<bool>(document.selectedVehicle()); };
  const auto isPlaying = [&] { return workspace.isPlaying(); };
  const auto tool = [&](const QString& text, const QString& key, const QString& icon, ToolKind kind) {
    return ActionRow{"&Tools",
                     text,
                     key,
                     icon,
                     [&, kind] { workspace.setTool(kind); },
                     {},
                     [&, kind] { return workspace.toolKind() == kind; }};
  };
  const auto block = [&](const QString& text, Shape shape) {
    return ActionRow{"&Add", text, "", "",
                     [&, shape] { addBlock(document, shape, workspace.placeInView()), workspace.reveal(); }};
  };
  const auto model = [&](const QString& text, const std::string& file) {
    return ActionRow{"&Add", text, "", "",
                     [&, file] { dialogs.import(std::string(builtInPrefix) + file, workspace.placeInView()); }};
  };

  const auto road = [&](const QString& text, const QString& key, const std::function<Result<>(Document&)>& command) {
    return ActionRow{"&Roads", text, key, "", [&, command] {
                       if (const Result<> done = command(document); !done)
                         window.statusBar()->showMessage(toQt(done.error()), 8000);
                     }};
  };

  const auto hasModel = [&] { return document.models().find(document.level(), document.selectedAsset()) != nullptr; };
  const auto rigView = [&](const QString& text, const QString& key, const Vec3& direction) {
    return ActionRow{"Ri&g", text, key, "", [&, direction] { workspace.viewRigAlong(direction); }, hasModel};
  };
  std::vector<ActionRow> rows{
      {"&File", "New", "Ctrl+N", "new", [&] { dialogs.startNew(); }},
      {"&File", "Open…", "Ctrl+O", "open", [&] { dialogs.chooseAndOpen(); }},
      {"&File", "Save", "Ctrl+S", "save", [&] { dialogs.save(); }},
      {"&File", "Save As…", "Ctrl+Shift+S", "", [&] { dialogs.saveAs(); }},
      {"&File", "Import Model…", "Ctrl+I", "import", [&] { dialogs.chooseAndImport(); }},
      {"&File"},
  };
  for (const SampleEntry& sample : samples()) {
    rows.push_back({"&File", "Sample: " + toQt(sample.title), "", "",
                    [&] { dialogs.open(std::string(samplePrefix) + sample.name); }});
  }
  rows.insert(
      rows.end(),
      {
          {"&File"},
          {"&File", "Quit", "Ctrl+Q", "", [&] { window.close(); }},
          {"&Edit",
           "Undo",
           "Ctrl+Z",
           "undo",
           [&] { document.undo(); },
           [&] { return !document.undoLabel().empty(); },
           {},
           [&] { return toQt(document.undoLabel()); }},
          {"&Edit",
           "Redo",
           "Ctrl+Shift+Z; Ctrl+Y",
           "redo",
           [&] { document.redo(); },
           [&] { return !document.redoLabel().empty(); },
           {},
           [&] { return toQt(document.redoLabel()); }},
          {"&Edit"},
          {"&Edit", "Duplicate", "Ctrl+D", "", [&] { duplicateSelection(document); }, hasSelection},
          {"&Edit", "Delete", "Del", "", [&] { workspace.sendKey(ToolKey::Delete); }, hasSelection},
          {"&Edit", "Make Player", "", "", [&] { makeSelectionThePlayer(document); }, hasVehicle},
          {"&Edit", "Collision Layers…", "", "", [&] { dialogs.editLayers(); }},
          model("Tank", "tank.fbx"),
          model("Car", "car.fbx"),
          model("Van", "van.fbx"),
          model("Bus", "bus.fbx"),
          model("Lorry", "lorry.fbx"),
          model("Wheel", "wheel.fbx"),
          model("Person", "person.fbx"),
          model("House", "house.fbx"),
          model("Tree", "tree.fbx"),
          {"&Add"},
          block("Box", Shape::Box),
          block("Ramp", Shape::Ramp),
          block("Cylinder", Shape::Cylinder),
          {"&Add", "Block to Push", "", "",
           [&] { addPushBlock(document, workspace.placeInView()), workspace.reveal(); }},
          {"&Add"},
          {"&Add", "Launcher", "", "", [&] { addLauncher(document, workspace.placeInView()), workspace.reveal(); }},
          {"&Add", "Target", "", "", [&] { addTarget(document, workspace.placeInView()), workspace.reveal(); }},
          {"&Add", "Follow Camera", "", "", [&] { addFollowCamera(document); }},
          tool("Select", "1", "select", ToolKind::Select),
          tool("Draw Road", "2", "road", ToolKind::Road),
          tool("Place Car", "3", "car", ToolKind::Car),
          tool("Bind", "4", "bind", ToolKind::Bind),
          rigView("Side", "Ctrl+1", {-1, -0.01, 0}),
          rigView("Top", "Ctrl+2", {-0.02, -1, 0}),
          rigView("Front", "Ctrl+3", {0, -0.01, -1}),
          {"Ri&g", "Test Stand", "Ctrl+T", "", [&] { workspace.toggleTestStand(); }, hasModel,
           [&] { return workspace.bindTool().isTesting(); }},
          {"Ri&g"},
          {"Ri&g", "Flip Forward", "", "", [&] { flipForward(document); }, hasModel},
          {"Ri&g", "Mirror Left", "", "", [&] { mirrorSide(document, Side::Left); }, hasModel},
          {"Ri&g", "Mirror Right", "", "", [&] { mirrorSide(document, Side::Right); }, hasModel},
          {"Ri&g"},
          {"Ri&g", "Save Rig…", "", "", [&] { dialogs.saveRig(); }, hasModel},
          {"Ri&g", "Load Rig…", "", "", [&] { dialogs.loadRig(); }, hasModel},
          road("Split at Waypoint", "Ctrl+K", splitAtChosen),
          road("Join Two Ends", "Ctrl+J", joinChosen),
          road("Link or Unlink Two Ends", "Ctrl+L", linkChosen),
          road("Reverse", "Ctrl+R", reverseSelectedRoads),
          road("Close or Open Loop", "Ctrl+Shift+L", closeSelectedRoads),
          road("Raise Waypoints", "Ctrl+Up", [](Document& changed) { return raiseChosen(changed, 1); }),
          road("Lower Waypoints", "Ctrl+Down", [](Document& changed) { return raiseChosen(changed, -1); }),
          {"&Play", "Play", "F5", "play", [&] { dialogs.finishTyping(), workspace.play(); },
           [&] { return !workspace.isPlaying() || workspace.isPaused(); }},
          {"&Play", "Pause", "F6", "pause", [&] { workspace.togglePause(); }, isPlaying,
           [&] { return workspace.isPaused(); }},
          {"&Play", "Stop", "Shift+F5", "stop", [&] { workspace.stop(); }, isPlaying},
          {"&Play"},
          {"&Play", "Trial", "F8", "trial", [&] { dialogs.runTrial(); }},
          {"&Play", "Controls…", "", "", [&] { dialogs.editControls(); }},
          {"&View", "Focus", "F", "focus", [&] { workspace.focus(); }},
          {"&View",
           "HUD",
           "",
           "",
           [&] { workspace.showsHud ^= true, workspace.refresh(); },
           {},
           [&] { return workspace.showsHud; }},
          {"&View"},
      });
  for (const OverlaySwitch& overlay : overlaySwitches) {
    rows.push_back({"&View",
                    toQt(std::string(overlay.title)),
                    "",
                    "",
                    [&] { workspace.overlays().*overlay.member ^= true, workspace.refresh(); },
                    {},
                    [&] { return workspace.overlays().*overlay.member; }});
  }
  rows.insert(rows.end(), {{"&View", "Larger Waypoints", "]", "",
                            [&] { workspace.setWaypointPixels(workspace.overlays().waypointPixels + 2); }},
                           {"&View", "Smaller Waypoints", "[", "",
                            [&] { workspace.setWaypointPixels(workspace.overlays().waypointPixels - 2); }},
                           {"&View"}});
  return rows;
}

}  // namespace grouser
