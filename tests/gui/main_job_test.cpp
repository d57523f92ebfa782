

#include <QTest>

#include "editor/document/commands.h"
#include "editor/panels/node_tree.h"
#include "editor/panels/rig_panel.h"
#include "importers/model/model_file.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/level/roads/segment.h"
#include "simcore/level/tank_settings.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

/// The sample tank's FBX with each node's name scrambled, to the same length, so that no name says anything.
std::string writeNamelessTank(const Scratch& scratch) {
  std::string bytes = readFile(scratch.copyTank()).value();
  int count = 0;
  const auto model = readModel(sampleTankPath).value();
  for (const Node& node : model->nodes) {
    std::string nameless = std::to_string(++count * 37 % 101);
    nameless.insert(0, node.name.size() - nameless.size(), 'x');
    const std::size_t at = bytes.find(node.name + std::string("\0\1Model", 7));
    bytes.replace(at, nameless.size(), nameless);
  }
  return scratch.write("nameless.fbx", bytes);
}

int countPixels(const QImage& image, const QRect& area, const std::function<bool(int x, int y)>& counts) {
  int count = 0;
  const QRect within = area & image.rect();
  for (int y = within.top(); y <= within.bottom(); ++y) {
    for (int x = within.left(); x <= within.right(); ++x) count += counts(x, y);
  }
  return count;
}

bool isAlike(const QColor& a, const QColor& b, int slack) {
  return std::max({std::abs(a.red() - b.red()), std::abs(a.green() - b.green()), std::abs(a.blue() - b.blue())}) <=
         slack;
}

class GuiMainJob : public testing::Test {
 protected:
  int pixelsNear(const Vec3& point, Colour colour) {
    const QImage image = user.viewport().capture();
    return countPixels(image, QRect(user.pixelOf(point) - QPoint(4, 4), QSize(9, 9)), [&](int x, int y) {
      return isAlike(image.pixelColor(x, y), QColor::fromRgbF(colour.r, colour.g, colour.b), 12);
    });
  }
  const Rig& rig() { return user.level().assetOf(*user.level().entity(tank))->rig; }
  void chooseSlot(const RigSlot& slot) { user.clickRow(user.window.findChild<RigPanel*>()->rowOf(slot)); }
  /// A point of the named sample, where the bind tool shows the nameless one.
  Vec3 shown(const Vec3& point) {
    const Appearance look = user.workspace().bindTool().subject();
    return look.world.apply(transformPoint(look.model->chassis.fromModel, point));
  }
  const Instance& playing(Id id) {
    for (const auto& [model, batch] : user.workspace().playMode().frame()->batches) {
      for (const Instance* instance : batch->instances()) {
        if (instance->id == id) return *instance;
      }
    }
    throw std::out_of_range("not in the frame");
  }

  void importTank();
  void bindByClicks();
  void correctAWrongPair();
  void drawRoadsAndPlaceACar();
  void play();
  void checkTrackOnALog();
  void saveAndOpen();

  Scratch scratch;
  User user;
  const std::shared_ptr<const Model> named = readModel(sampleTankPath).value();
  const Chassis truth = measureChassis(*named, guessRig(*named));
  Id tank;
  Id car;
};

void GuiMainJob::importTank() {
  user.press(Qt::Key_N, Qt::ControlModifier);
  user.willChooseFile(writeNamelessTank(scratch));
  user.press(Qt::Key_I, Qt::ControlModifier);
  ASSERT_EQ(user.level().entities().size(), 1U);
  tank = user.level().entities().begin()->first;
  EXPECT_EQ(user.window.findChild<NodeTree*>()->findItems("x", Qt::MatchStartsWith | Qt::MatchRecursive).size(),
            std::ssize(named->nodes));
  EXPECT_EQ(rig().kind, RigKind::Tracked);
  EXPECT_EQ(rig().left.roadWheels.size(), 7U);
  // So that it can be bound by hand.
  setRig(user.workspace().document(), user.workspace().document().selectedAsset(), {}, "Clear");
}

void GuiMainJob::bindByClicks() {
  user.clickToolbar("Bind");
  chooseSlot({RigSlot::Hull});
  user.clickAt(shown({1.7, 1.45, -1}));
  for (const Side side : bothSides) {
    chooseSlot({RigSlot::Track, side});
    user.clickAt(shown({1.67 * signOf(side), 0.035, 0.38}));
    for (const bool road : {true, false}) {
      chooseSlot({road ? RigSlot::RoadWheels : RigSlot::UpperWheels, side});
      // Out of order, since the order must not matter.
      for (const int parity : {1, 0}) {
        for (std::size_t i = parity; i < truth.wheels.size(); i += 2) {
          const Wheel& wheel = truth.wheels[i];
          if (wheel.side == side && wheel.road == road) user.clickAt(shown(wheel.hub));
        }
      }
    }
  }
  const Chassis bound = user.workspace().bindTool().subject().model->chassis;
  ASSERT_TRUE(bound.drivable());
  EXPECT_EQ(bound.roles[named->find("hull")].role, Role::Hull);
  ASSERT_EQ(bound.wheels.size(), truth.wheels.size());
  for (std::size_t i = 0; i < truth.wheels.size(); ++i) {
    EXPECT_EQ(bound.wheels[i].nodes, truth.wheels[i].nodes);
    EXPECT_EQ(bound.wheels[i].bone, truth.wheels[i].bone);
  }
  const Wheel& wheel = truth.wheels[14];
  EXPECT_GT(pixelsNear(shown(wheel.hub + Vec3(-wheel.width / 2, 0, wheel.radius)), sideColours[1]), 8);
  EXPECT_EQ(user.level().settings().player, tank);
}

void GuiMainJob::correctAWrongPair() {
  const std::vector<RigWheel> right = rig().left.roadWheels;
  const auto bone = [&](int wheel) { return named->origin(truth.wheels[wheel].bone); };
  const Vec3 top = truth.wheels[1].hub + Vec3(truth.wheels[1].width / 2, truth.wheels[1].radius, 0);
  const Vec3 onWrongLine = glm::mix(top, bone(4), 0.15);
  chooseSlot({RigSlot::Bones, Side::Left, 1});
  user.clickAt(shown(bone(4)));
  EXPECT_EQ(rig().left.roadWheels[1].bone, right[4].bone);
  EXPECT_GT(pixelsNear(shown(onWrongLine), boneColour), 8);

  // This time in the tree.
  const QString name = toQt(right[1].bone).section('/', -1);
  user.clickRow(user.window.findChild<NodeTree*>()->findItems(name, Qt::MatchRecursive).value(0));
  for (int i = 0; i < 7; ++i) EXPECT_EQ(rig().left.roadWheels[i].bone, right[i].bone);
  EXPECT_EQ(pixelsNear(shown(onWrongLine), boneColour), 0);
}

void GuiMainJob::drawRoadsAndPlaceACar() {
  user.clickToolbar("Draw Road");
  user.turnWheel(-13);
  for (const Vec3& point : {Vec3(22, 0, -15), Vec3(24, 0, 15), Vec3(10, 0, 35)}) user.clickAt(point);
  user.press(Qt::Key_Return);
  for (const Vec3& point : {Vec3(-22, 0, 20), Vec3(-20, 0, -18), Vec3(5, 0, -28), Vec3(22, 0, -15)})
    user.clickAt(point);
  for (const Vec3& point : {Vec3(-22, 0, 20), Vec3(10, 0, 35)}) user.clickAt(point);
  const auto roads = user.level().candidates(Target::Road);
  ASSERT_EQ(roads.size(), 2U);
  const RoadNetwork& network = user.workspace().document().scene().roads().network;
  EXPECT_EQ(network.ways.size(), 4U);
  for (const Way& way : network.ways)
    EXPECT_NE(&network.roadOf(network.ways[way.turns.at(0).to]), &network.roadOf(way));

  user.press(Qt::Key_3);
  const Path centre = centreLine(user.level(), roads[0].first);
  EXPECT_LT(glm::distance(centre.at(0), Vec3(22, 0, -15)), 0.5);
  EXPECT_GT(pixelsNear(centre.at(20) + leftOf(centre.directionAt(20)), rgb(0x4f5154)), 20);
  user.clickAt(centre.at(14) - leftOf(centre.directionAt(14)));
  car = user.workspace().document().selection().at(0);
  EXPECT_EQ(vehicleKind(*user.level().entity(car)), RigKind::Wheeled);
}

void GuiMainJob::play() {
  user.press(Qt::Key_1);
  user.clickAt(user.level().world(tank).apply({0, 1.6, -1}));
  ASSERT_EQ(user.workspace().document().selection(), std::vector{tank});
  user.typeInto("tank.top_speed", "5,4");  // Left half typed: Play takes it.
  user.press(Qt::Key_F5);
  EXPECT_EQ(user.level().entity(tank)->get<TankSettings>()->topSpeed, 1.5);
  const std::string edited = textOf(user.level());
  user.playFor(0.2);
  const auto state = [&] { return user.workspace().playMode().frame()->player.value(); };
  const BodyState start = state();

  user.hold(Qt::Key_W, true);
  user.playFor(2);
  user.hold(Qt::Key_W, false);
  EXPECT_GT(state().pose.position.z - start.pose.position.z, 2);
  user.playFor(1);
  const Vec3 stopped = state().pose.position;
  user.hold(Qt::Key_D, true);
  ASSERT_TRUE(User::waitFor([&] { return headingOf(state().ahead()) < -0.6; }));
  user.hold(Qt::Key_D, false);
  EXPECT_LT(glm::distance(state().pose.position, stopped), 0.3);
  EXPECT_GT(glm::dot(state().pose.position - user.viewport().camera().eye, state().ahead()), 8);

  const Vec3 driven = playing(car).look.world.position;
  EXPECT_GT(glm::distance(driven, user.level().world(car).position), 8);
  EXPECT_TRUE(user.workspace().playMode().frame()->roads->network.locate(driven, Vec3(0), 0.5));

  user.press(Qt::Key_F6);
  QTest::qWait(200);
  const std::int64_t paused = user.workspace().playMode().frame()->step;
  QTest::qWait(200);
  EXPECT_EQ(user.workspace().playMode().frame()->step, paused);
  user.clickToolbar("Stop");
  EXPECT_FALSE(user.workspace().playMode().isPlaying());
  EXPECT_EQ(textOf(user.level()), edited);
}

/// Seen from the side, the track's links move while the hull's paint does not. Then a log lifts a wheel's bone.
void GuiMainJob::checkTrackOnALog() {
  const Transform place = user.level().world(tank);
  user.window.dialogs().imports.place("cylinder", place.apply({0, 0, 6.5}));
  ASSERT_TRUE(changeField(user.workspace().document(), user.workspace().document().selection()[0], {"block", "size"},
                          {6.0, 0.25, 0.25}));
  ASSERT_TRUE(changeField(user.workspace().document(), tank, {"tank", "top_speed"}, 0.8));
  user.press(Qt::Key_F5);
  user.playFor(0.1);
  const auto lift = [&](int wheel) { return playing(tank).pose[truth.wheels[wheel].bone].motion[3].y; };
  const auto pauseAndLook = [&] {
    user.press(Qt::Key_F6);
    QTest::qWait(200);
    user.viewport().capture();
    const Transform& pose = playing(tank).look.world;
    user.viewport().setCamera({pose.apply({7, 0.6, 0}), pose.apply({0, 0.6, 0})});
    return user.viewport().capture();
  };
  const auto changedNear = [&](const QImage& a, const QImage& b, const Vec3& point) {
    return countPixels(a, QRect(user.pixelOf(playing(tank).look.world.apply(point)) - QPoint(30, 3), QSize(60, 6)),
                       [&](int x, int y) { return !isAlike(a.pixelColor(x, y), b.pixelColor(x, y), 20); });
  };
  const QImage still = pauseAndLook();
  user.press(Qt::Key_F5);
  user.hold(Qt::Key_W, true);
  const int track = named->find("Track_line_left");
  const auto isOutOfStep = [&] { return std::abs(glm::fract(4 * playing(tank).pose[track].uvShift.y) - 0.5) < 0.3; };
  QImage moved;
  do {
    user.press(Qt::Key_F5);
    user.playFor(moved.isNull() ? 2.5 : 0.05);
    moved = pauseAndLook();
  } while (!isOutOfStep());
  EXPECT_GT(changedNear(still, moved, {1.68, 1.215, -0.75}), 60);
  EXPECT_LT(changedNear(still, moved, {1.7, 1.45, -0.75}), 30);
  user.press(Qt::Key_F5);
  EXPECT_TRUE(User::waitFor([&] { return lift(3) > 0.1 && lift(0) < 0; }));
  user.hold(Qt::Key_W, false);
  user.press(Qt::Key_Escape);
}

void GuiMainJob::saveAndOpen() {
  EXPECT_TRUE(user.window.isWindowModified());
  user.willChooseFile(scratch / "job");
  user.press(Qt::Key_S, Qt::ControlModifier);
  EXPECT_FALSE(user.window.isWindowModified());
  EXPECT_THAT(scratch.read("job.grouser"), HasSubstr(R"("path": "nameless.fbx")"));
  const std::string saved = textOf(user.level());
  user.workspace().document().select({});
  const Camera view = user.viewport().camera();
  const QImage before = user.viewport().capture();

  user.press(Qt::Key_N, Qt::ControlModifier);
  EXPECT_TRUE(user.level().entities().empty());
  user.willChooseFile(scratch / "job.grouser");
  user.press(Qt::Key_O, Qt::ControlModifier);
  EXPECT_EQ(textOf(user.level()), saved);
  user.workspace().document().select({});
  user.viewport().setCamera(view);
  const QImage after = user.viewport().capture();
  EXPECT_LT(countPixels(after, after.rect(), [&](int x, int y) { return after.pixel(x, y) != before.pixel(x, y); }),
            50);
}

TEST_F(GuiMainJob, ImportBindDrawPlaySaveAndOpen) {
  ASSERT_NO_FATAL_FAILURE(importTank());
  ASSERT_NO_FATAL_FAILURE(bindByClicks());
  ASSERT_NO_FATAL_FAILURE(correctAWrongPair());
  ASSERT_NO_FATAL_FAILURE(drawRoadsAndPlaceACar());
  ASSERT_NO_FATAL_FAILURE(play());
  ASSERT_NO_FATAL_FAILURE(checkTrackOnALog());
  ASSERT_NO_FATAL_FAILURE(saveAndOpen());
  EXPECT_TRUE(user.answeredAll());
}

}  // namespace
}  // namespace grouser
