#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/document/arrange.h"
#include "editor/document/catalogue.h"
#include "editor/document/clipboard.h"
#include "editor/document/commands.h"
#include "editor/document/prefabs.h"
#include "editor/document/road_commands.h"
#include "editor/tools/bind_tool.h"
#include "editor/tools/car_tool.h"
#include "editor/tools/road_tool.h"
#include "editor/tools/scatter_tool.h"
#include "editor/tools/select_tool.h"
#include "editor/tools/terrain_tool.h"
#include "importers/project/project_file.h"
#include "simcore/core/random.h"
#include "simcore/core/text.h"
#include "simcore/level/record_json.h"
#include "simcore/sim/recording/run.h"
#include "simcore/view/run_view.h"
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

/// Does what a user can, in any order, and in the middle of other things.
class Monkey : public EditorFixture, public testing::WithParamInterface<int> {
 protected:
  int below(std::size_t count) { return static_cast<int>(random.uniform() * static_cast<double>(count)); }
  Vec3 anywhere() { return {random.uniform(-45, 45), 0, random.uniform(-35, 45)}; }
  Id anything() {
    return level().entities().empty() ? Id()
                                      : std::next(level().entities().begin(), below(level().entities().size()))->first;
  }

  void useTool() {
    Pointer pointer = over(anywhere(), below(6) == 0, below(6) == 0);
    if (const auto gizmo = select.gizmo(); gizmo && tool == &select && below(2) == 0)
      pointer.pixel = camera.project(gizmo->pointOn(below(4)), pointer.screen).value_or(Vec2(0));
    tool->press(pointer);
    for (int moves = below(3); moves > 0; --moves) {
      pointer.pixel += Vec2(random.uniform(-40, 40), random.uniform(-40, 40));
      tool->move(pointer);
      if (tool->isAnimated()) tool->advance(0.03);
    }
    if (below(8) > 0) tool->release();
  }

  void changeTool() {
    tool->leave();
    tool = std::array<Tool*, 8>{&select, &select, &road, &road, &car, &bind, &terrain, &scatter}[below(8)];
    select.options.mode = static_cast<GizmoMode>(below(4));
    terrain.settings.brush = static_cast<Brush>(below(7));
  }

  void changeANumber() {
    const Id id = anything();
    if (!id) return;
    const Json leaves = entityToJson(*level().entity(id)).flatten();
    const auto leaf = std::next(leaves.begin(), below(leaves.size()));
    const Json value =
        leaf->is_boolean() ? Json(!leaf->get<bool>()) : Json(std::array{0.0, 0.5, 1.0, 3.0, -2.0, 20.0}[below(6)]);
    changeField(document, id, split(leaf.key().substr(1), '/'), value);
  }

  void command() {
    constexpr std::array commands{deleteSelection,  deleteSelection, duplicateSelection, groupSelection,
                                  ungroupSelection, clearFlags,      dropToGround,       makePrefab,
                                  applyToPrefab,    revertToPrefab,  unpackPrefab,       addFollowCamera};
    constexpr std::array ofRoads{splitAtChosen, joinChosen, linkChosen, reverseSelectedRoads, closeSelectedRoads};
    below(4) > 0 ? commands[below(commands.size())](document) : void(ofRoads[below(ofRoads.size())](document));
  }

  void play() {
    if (!run) view.emplace(run.emplace(Recording{level()}, document.models()));
    run->submit(Input{random.uniform(-1, 1), random.uniform(-1, 1), 0});
    for (int i = 0; i < 5; ++i) run->step();
    view->frame();
    if (below(3) > 0) return;
    run->seek(0);
    for (run->catchUp(); run->isReplaying(); run->catchUp()) run->step();
    view->frame();
    EXPECT_EQ(run->divergence(), std::nullopt);
    view.reset(), run.reset();
  }

  Random random{static_cast<std::uint64_t>(GetParam())};
  SelectTool select{document};
  RoadTool road{document};
  CarTool car{document};
  BindTool bind{document};
  TerrainTool terrain{document};
  ScatterTool scatter{document};
  Tool* tool = &select;
  std::optional<grouser::Run> run;
  std::optional<RunView> view;
};

TEST_P(Monkey, AThousandDeedsUndoToTheFirstFile) {
  const Scratch scratch;
  stage.shapeGround(128, 2, [](double x, double z) { return 0.02 * x + 0.01 * z; });
  stage.addRoad({{-40, 0}, {40, 0}}, twoWay());
  stage.level.apply(Edit{.nextId = 100});  // Above the numbers that are typed into references, which opening reserves.
  open();
  ASSERT_TRUE(placeItem(document, "builtin:tank.fbx", {0, 0, 20}));
  ASSERT_TRUE(document.saveAs(scratch / "level.grouser"));
  document.open(openProject(scratch / "level.grouser").value(), scratch / "level.grouser");
  const std::string first = scratch.read("level.grouser");
  QObject::connect(&document, &Document::edited, [&](const Edit& edit) {
    if (run) run->addAssets(document.models().assets()), run->submit(edit);
  });
  select.setView(over(Vec3(0)));
  scatter.settings.radius = 7;

  std::string copied;
  const std::vector<std::function<void()>> deeds{
      [&] { useTool(); },
      [&] { useTool(); },
      [&] { useTool(); },
      [&] { useTool(); },
      [&] { changeTool(); },
      [&] { changeANumber(); },
      [&] { command(); },
      [&] { command(); },
      [&] { play(); },
      [&] { tool->key(static_cast<ToolKey>(below(3))); },
      [&] {
        if (anything())
          document.select(below(2) > 0 ? std::vector{anything()} : topmost(level(), {anything(), anything()}));
      },
      [&] { reparent(document, document.selection(), anything()); },
      [&] { placeItem(document, builtInItems()[below(builtInItems().size())].key, anywhere()); },
      [&] { below(2) > 0 ? void(copied = copySelection(document)) : void(paste(document, copied, anywhere())); },
      [&] { below(3) > 0 ? document.undo() : document.redo(); }};
  for (int i = 0; i < 1000; ++i) {
    deeds[below(deeds.size())]();
    // A heap of roads takes long to compile, and tells nothing more.
    if (const std::vector<Road>& roads = document.scene().roads().network.roads; roads.size() > 4) {
      document.select({roads[below(roads.size())].id()});
      deleteSelection(document);
    }
    tool->frame();
    ASSERT_NE(tool->hint(), "");
  }
  tool->leave();
  view.reset(), run.reset();

  ASSERT_TRUE(document.saveAs(scratch / "last.grouser"));
  const Result<Project> reopened = openProject(scratch / "last.grouser");
  ASSERT_EQ(errorOf(reopened), "");
  EXPECT_EQ(textOf(reopened->level), textOf(level()));
  int undone = 0;
  for (; !document.undoLabel().empty(); ++undone) document.undo();
  EXPECT_GT(undone, 100);
  ASSERT_TRUE(document.saveAs(scratch / "level.grouser"));
  EXPECT_EQ(scratch.read("level.grouser"), first);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Monkey, testing::Range(1, 4));

}  // namespace

}  // namespace grouser
