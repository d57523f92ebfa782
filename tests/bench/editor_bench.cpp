#include "tests/bench/editor_bench.h"

#include <QCoreApplication>
#include <QDockWidget>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
#include <ctime>
#include <iostream>
#include <list>

#include <benchmark/benchmark.h>

#include "app/window/main_window.h"
#include "editor/document/commands.h"
#include "importers/files/files.h"
#include "importers/project/project_file.h"
#include "simcore/core/text.h"
#include "simcore/level/roads/segment.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// Names, each with seconds.
using Times = std::vector<std::pair<std::string, double>>;

double cpuSeconds(clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

void require(const auto& done) {
  if (!done) throw std::runtime_error(done.error());
}

double medianTime(int count, const std::function<void(int)>& work) {
  std::vector<double> times;
  for (int i = 0; i < count; ++i) {
    const double start = cpuSeconds();
    work(i);
    times.push_back(cpuSeconds() - start);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// The window with its panels, and with the view hidden. A frame is still made after each action, and kept.
class EditorFixture {
 public:
  explicit EditorFixture(Project project) {
    workspace.viewport()->hide();
    window_.show();
    document.reset(std::move(project));
    QTest::qWait(3000);
  }

  double time(const Tool& tool, const std::function<void(int)>& action) {
    return medianTime(41, [&](int i) {
      action(i);
      QCoreApplication::processEvents();
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
      shown_ = tool.frame();
    });
  }

 private:
  MainWindow window_;
  Frame shown_;

 public:
  Workspace& workspace = window_.workspace();
  Document& document = workspace.document();
};

/// From a camera that looks down on `about`.
Pointer pointerOn(const Vec3& about, const Vec3& offset = Vec3(0)) {
  Pointer pointer{{about + Vec3(0, 60, -40), about}};
  pointer.pixel = *pointer.camera.project(about + offset, pointer.screen);
  return pointer;
}

Vec3 placeInCrowd(int index, int count) {
  const int columns = static_cast<int>(std::sqrt(count));
  const int row = index / columns;
  return Vec3(index % columns - columns / 2.0, 0, row - columns / 2.0) * 5.0;
}

/// Blocks, one in twenty of them loose, with a car for each hundred.
Project crowdOf(int count) {
  Stage stage;
  stage.shapeGround(2048, 8, [](double, double) { return 0; });
  Id car;
  stage.change([&](EditBuilder& edit) { car = addAsset(edit, stage.assets, sampleCarPath).value(); });
  for (int i = 0; i < count; ++i) {
    const Vec3 place = placeInCrowd(i, count);
    i % 100 == 99 ? stage.addVehicle(car, place) : stage.addBlock(place, Vec3(2), i % 20 == 0 ? 100 : 0);
  }
  return {stage.level, stage.assets};
}

Times timeEditing(int count) {
  EditorFixture desk(crowdOf(count));
  SelectTool& tool = desk.workspace.selectTool();
  const auto topOf = [&](int i) { return placeInCrowd(count / 2 + 1 + 2 * (i % 2), count) + 2.0 * upward; };
  Times times;
  times.emplace_back("select", desk.time(tool, [&](int i) {
    tool.press(pointerOn(topOf(i)));
    tool.release();
  }));
  desk.document.select({});
  tool.press(pointerOn(topOf(0)));
  times.emplace_back("drag", desk.time(tool, [&](int i) { tool.move(pointerOn(topOf(0), leftward * (1 + 0.1 * i))); }));
  tool.release();
  times.emplace_back("edit a field", desk.time(tool, [&](int i) {
    require(changeField(desk.document, desk.document.selection().at(0), {"collider", "mass"}, 1.0 + i));
  }));
  times.emplace_back("undo", desk.time(tool, [&](int) { desk.document.undo(); }));
  return times;
}

/// Every command that asks no question, on a selection of everything and of every second thing; then its undo.
Times timeCommands(int count) {
  const QStringList asking{"Start Page", "New", "Save", "Quit", "Rename", "Trial", "Light Theme"};
  const Project crowd = crowdOf(count);
  MainWindow window;
  Workspace& workspace = window.workspace();
  Document& document = workspace.document();
  workspace.viewport()->hide();
  window.show();
  document.reset(crowd);
  Times times;
  const auto time = [&](const QString& name, const std::function<void()>& work) {
    times.emplace_back(name.toStdString(), medianTime(1, [&](int) {
                         work();
                         QCoreApplication::processEvents();
                         workspace.selectTool().frame();
                       }));
  };
  for (QAction* action : commandsOf(window)) {
    const QString name = action->objectName();
    if (name.endsWith(u'…') || name.startsWith("Sample") || name.endsWith("Quality") || asking.contains(name)) continue;
    for (const int stride : {1, 2}) {
      if (stride == 2 && action->property("menu") != "Edit") continue;
      std::vector<Id> ids;
      for (const auto& [id, entity] : document.level().entities()) {
        if (id.value % stride == 0 && name != "Select All") ids.push_back(id);
      }
      document.select(ids);
      QCoreApplication::processEvents();
      const QString title = stride == 1 ? name : name + ", of every second";
      time(title, [&] { action->trigger(); });
      workspace.playMode().stop();
      if (!document.undoLabel().empty()) time(title + ", undone", [&] { document.undo(); });
      workspace.setTool(ToolKind::Select);
    }
  }
  return times;
}

/// Each export, by the program itself. `count` entities stand on hilly land of a hundred cells for each.
Times timeExports(int count) {
  const QTemporaryDir folder;
  Stage stage{crowdOf(count).level};
  stage.shapeGround(20 * std::sqrt(count), 2,
                    [](double x, double z) { return std::sin(x / 20) * std::cos(z / 30) - 1; });
  require(saveProject(stage.level, folder.filePath("p.grouser").toStdString()));
  Times times;
  for (const QString command : {"export p.grouser -o a.glb", "export p.grouser -o a.obj", "export p.grouser -o a.json",
                                "export p.grouser -o a.png", "export p.grouser -o a.r16", "pack p.grouser -o packed",
                                "export p.grouser --seconds 1 -o a.glb", "run p.grouser --seconds 1 --trace a.csv",
                                "run p.grouser --seconds 1 --record a.grouser-run", "render p.grouser -o b.png"}) {
    QProcess program;
    program.setWorkingDirectory(folder.path());
    QElapsedTimer clock;
    clock.start();
    program.start(QCoreApplication::applicationDirPath() + "/grouser", command.split(' '));
    if (!program.waitForFinished(-1) || program.exitCode() != 0) throw std::runtime_error(command.toStdString());
    times.emplace_back(command.toStdString(), 1e-3 * static_cast<double>(clock.elapsed()));
  }
  return times;
}

Project townOf(int streets) {
  Stage stage;
  stage.shapeGround(100.0 * streets + 200, 4,
                    [](double x, double z) { return 3 * std::sin(x / 70) * std::cos(z / 90); });
  const double half = 50.0 * (streets - 1);
  for (int i = 0; i < 2 * streets; ++i) {
    std::vector<Vec2> points;
    for (int k = 0; k <= 2 * streets; ++k) {
      const Vec2 point(50.0 * (k - 1) - half, 100.0 * (i % streets) - half);
      points.push_back(i < streets ? point : Vec2(point.y, point.x));
    }
    stage.addRoad(points, twoWay());
  }
  return {stage.level, stage.assets};
}

/// The median over nine waypoints, spread evenly through the level's roads.
Times timeWaypoints(Project project) {
  EditorFixture desk(std::move(project));
  desk.workspace.setTool(ToolKind::Road);
  RoadTool& tool = desk.workspace.roadTool();
  const auto roads = desk.document.level().candidates(Target::Road);
  std::vector<double> times;
  for (std::size_t i = 0; i < 9; ++i) {
    const std::vector<Vec3> points = waypointsOf(desk.document.level(), roads[i * roads.size() / 9].first);
    const Vec3 point = points[(points.size() - 1) / 2 | 1];
    tool.press(pointerOn(point));
    times.push_back(desk.time(tool, [&](int k) { tool.move(pointerOn(point, Vec3(1, 0, 1) * (1 + 0.1 * k))); }));
    if (!desk.document.isModified()) throw std::logic_error("The drag missed its waypoint.");
    tool.leave();
    desk.document.wholeNetwork();
  }
  std::ranges::sort(times);
  return {{"move a waypoint", times[4]}, {"the slowest of nine", times[8]}};
}

Times timeBrush(int cells) {
  Stage stage;
  stage.shapeGround(2 * cells, 2, [](double x, double z) { return std::sin(x / 20) * std::cos(z / 30); });
  EditorFixture desk({stage.level, stage.assets});
  desk.workspace.setTool(ToolKind::Terrain);
  TerrainTool& tool = desk.workspace.terrainTool();
  tool.press(pointerOn(Vec3(0)));
  return {{"a brush dab", desk.time(tool, [&](int) { tool.advance(0.03); })}};
}

Times timeFiles(const Project& project) {
  const QTemporaryDir folder;
  const std::string path = folder.filePath("level.grouser").toStdString();
  MainWindow window;
  Document& document = window.workspace().document();
  std::list<Simulation> started;
  return {{"save", medianTime(5, [&](int) { require(saveProject(project.level, path)); })},
          {"open", medianTime(5, [&](int) { document.open(openProject(path).value(), path); })},
          {"start of play",
           medianTime(5, [&](int) { frameOf(started.emplace_back(document.level(), document.models())); })}};
}

/// Unlike QTest::qWait, this does not sleep for 10 ms between events.
void runEvents(int milliseconds) {
  QEventLoop loop;
  QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
  loop.exec();
}

/// A window whose view has 1280 × 720 pixels.
void showWide(MainWindow& window, std::optional<Quality> quality) {
  window.workspace().viewport()->setFixedSize(1280, 720);
  window.workspace().viewport()->setQuality(quality);
  for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
    // To leave the view room on the screen.
    if (window.dockWidgetArea(dock) != Qt::LeftDockWidgetArea) dock->hide();
  }
  window.show();
}

Times timeFrames(Project project, std::optional<Quality> quality) {
  MainWindow window;
  Workspace& workspace = window.workspace();
  const Viewport& viewport = *workspace.viewport();
  showWide(window, quality);
  workspace.document().reset(std::move(project));
  workspace.playMode().play();
  runEvents(3000);
  const std::int64_t firstStep = workspace.playMode().frame()->step;
  const std::int64_t firstFrame = viewport.framesDrawn();
  QElapsedTimer clock;
  clock.start();
  runEvents(6000);
  const double seconds = 1e-3 * static_cast<double>(clock.elapsed());
  Times times{{"from frame to frame", seconds / static_cast<double>(viewport.framesDrawn() - firstFrame)},
              {"of which drawing", viewport.frameSeconds()},
              {"from step to step", seconds / static_cast<double>(workspace.playMode().frame()->step - firstStep)}};
  if (!quality) std::cout << "The last frame had a resolution of " << 100 * viewport.resolution() << "%.\n";
  workspace.playMode().stop();
  runEvents(2000);
  const double before = cpuSeconds(CLOCK_PROCESS_CPUTIME_ID);
  runEvents(2000);
  times.emplace_back("CPU in an idle second", (cpuSeconds(CLOCK_PROCESS_CPUTIME_ID) - before) / 2);
  return times;
}

/// By the clock, from a project in memory, with the camera in a street.
Times timeFirstPicture(Project project) {
  MainWindow window;
  Viewport& viewport = *window.workspace().viewport();
  showWide(window, {});
  runEvents(1500);
  QElapsedTimer clock;
  clock.start();
  window.workspace().document().reset(std::move(project));
  const Vec3 street = window.workspace().document().scene().roads().network.lanes.at(0).path.at(0);
  viewport.setCamera({street + 8.0 * upward + 20.0 * glm::normalize(flat(street)), street});
  const std::int64_t before = viewport.framesDrawn();
  // Qt 3D shows a new drawing in its second frame.
  while (viewport.framesDrawn() < before + 2) runEvents(1);
  Times times{{"the first picture", 1e-3 * static_cast<double>(clock.elapsed())}};
  while (viewport.isDrawing()) runEvents(1);
  times.emplace_back("the whole picture", 1e-3 * static_cast<double>(clock.elapsed()));
  return times;
}

Project largeTown(const std::string& map) {
  if (map.find(".osm") == std::string::npos) return townOf(30);
  const QTemporaryDir folder;
  QProcess importing;
  importing.start(QCoreApplication::applicationDirPath() + "/grouser",
                  {"import", toQt(map), "-o", folder.filePath("map.grouser")});
  importing.waitForFinished(-1);
  return openProject(folder.filePath("map.grouser").toStdString()).value();
}

void addComparison(const char* name, const std::function<Times()>& small, const std::function<Times()>& large) {
  const auto compare = [=](benchmark::State& state) {
    for ([[maybe_unused]] auto pass : state) {
      const Times before = small();
      const Times after = large();
      std::string label;
      for (const auto& [what, seconds] : after) {
        const auto usual = std::ranges::find(before, what, &Times::value_type::first);
        if (usual == before.end()) continue;
        label += "\n  " + what + ": " + formatNumber(1000 * seconds, 2) + " ms against " +
                 formatNumber(1000 * usual->second, 2) + ", or " + formatNumber(seconds / usual->second, 2) + " times";
      }
      state.SetLabel(label);
    }
  };
  benchmark::RegisterBenchmark(name, compare)->Iterations(1)->Unit(benchmark::kSecond);
}

}  // namespace

void registerEditorBenchmarks(const std::string& map) {
  addComparison(
      "editor-entities", [] { return timeEditing(100); }, [] { return timeEditing(10000); });
  addComparison(
      "editor-commands", [] { return timeCommands(2000); }, [] { return timeCommands(20000); });
  addComparison(
      "editor-exports", [] { return timeExports(2000); }, [] { return timeExports(20000); });
  addComparison(
      "editor-waypoint", [] { return timeWaypoints(townOf(5)); }, [map] { return timeWaypoints(largeTown(map)); });
  addComparison(
      "editor-brush", [] { return timeBrush(256); }, [] { return timeBrush(2048); });
  addComparison(
      "editor-files-entities", [] { return timeFiles(crowdOf(1000)); }, [] { return timeFiles(crowdOf(10000)); });
  // These have 36 and 361 blocks.
  addComparison(
      "editor-files-roads", [] { return timeFiles(townOf(6)); }, [] { return timeFiles(townOf(19)); });
  for (const auto& [name, wanted] :
       {std::pair("editor-frames", std::optional<Quality>()), {"editor-frames-low", Quality::Low}}) {
    addComparison(
        name, [quality = wanted] { return timeFrames({}, quality); },
        [quality = wanted] { return timeFrames(openProject("sample:showcase").value(), quality); });
  }
  addComparison(
      "editor-first-picture", [] { return timeFirstPicture(townOf(5)); },
      [map] { return timeFirstPicture(largeTown(map)); });
}

}  // namespace grouser
