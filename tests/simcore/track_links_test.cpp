#include "simcore/level/geometry/track_link.h"
#include "simcore/sim/problems.h"
#include "simcore/view/level_scene.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class TrackLinks : public testing::Test {
 protected:
  void SetUp() override {
    stage.addVehicle(standInTank());
    stage.set("player.tank.track.style=links");
    stage.set("player.tank.top_speed=1.5");
  }

  /// The middle of each left link's outer face, in the world.
  static std::vector<Vec3> leftLinks(const Frame& frame) {
    const Instance& links = *frame.batches.at(builtInLink().get())->instances()[0];
    std::vector<Vec3> places;
    for (const Transform& link : links.copies) {
      if (link.position.x > 0) places.push_back(links.look.world.apply(link.position));
    }
    return places;
  }

  Stage stage;
};

TEST_F(TrackLinks, ThoseOnTheGroundKeepStillAndThoseOnTopGoTwiceAsFast) {
  const auto simulation = stage.play();
  drive(*simulation, 5, {1});
  const std::vector<Vec3> before = leftLinks(frameOf(*simulation));
  const double start = simulation->player()->state.pose.position.z;
  drive(*simulation, 0.5, {1});
  const std::vector<Vec3> after = leftLinks(frameOf(*simulation));
  const double moved = simulation->player()->state.pose.position.z - start;
  int grounded = 0;
  double worst = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (std::abs(before[i].z - start) > 1.4) continue;
    if (before[i].y > 0.5) {
      EXPECT_NEAR(after[i].z - before[i].z, 2 * moved, 0.04 * moved);
    } else {
      ++grounded;
      EXPECT_NEAR(before[i].y, 0, 0.002);
      worst = std::max(worst, glm::distance(after[i], before[i]) / moved);
    }
  }
  measured("slip of links", worst);
  EXPECT_LT(worst, 0.01);
  EXPECT_GT(grounded, 10);
}

TEST_F(TrackLinks, OverABumpTheChainStaysWholeAndUnderTheWheels) {
  stage.addBlock({1.4, 0, 6}, {1, 0.2, 0.3});
  const auto simulation = stage.play();
  drive(*simulation, 8, {1}, [&] {
    const std::vector<Vec3> links = leftLinks(frameOf(*simulation));
    for (std::size_t i = 0; i < links.size(); ++i) {
      ASSERT_NEAR(glm::distance(links[i], links[(i + 1) % links.size()]), 0.17, 0.04);
      ASSERT_GT(links[i].y, -0.01);
    }
  });
}

TEST_F(TrackLinks, TheTopRunSagsByItsField) {
  const auto middleHeight = [&](const char* sag) {
    stage.set(std::string("player.tank.track.sag=") + sag);
    double height = 0;
    for (const Vec3& link : leftLinks(LevelScene(stage.level, stage.models()).frame(stage.level))) {
      if (std::abs(link.z) < 0.2) height = std::max(height, link.y);
    }
    return height;
  };
  EXPECT_NEAR(middleHeight("0"), 0.88 + 0.37, 0.002);
  EXPECT_NEAR(middleHeight("0.04"), 0.88 + 0.37 - 0.04 * 6.15, 0.005);
  EXPECT_NEAR(middleHeight("0.3"), 0.82, 0.01);  // It lies on the road wheels.
}

TEST_F(TrackLinks, TheBeltIsHiddenAndTheLinkCanBeTheUsersOwnMesh) {
  const Id source = stage.addAsset(standInCar());
  stage.set("player.tank.track.link_model=" + std::to_string(source.value));
  stage.set("player.tank.track.link_node=body");
  stage.set("player.tank.track.link_pitch=0.5");
  const ModelLibrary models = stage.models();
  const LevelScene scene(stage.level, models);
  const Instance& tank = *scene.scene().find(stage.level.settings().player);
  EXPECT_TRUE(tank.pose[tank.look.model->model->find("Track_line_left")].hidden);
  const auto link = models.link(stage.level, *stage.level.entity(tank.id));
  EXPECT_EQ(link->model->triangleCount(), 12U);
  EXPECT_NEAR(scene.frame(stage.level).batches.at(link.get())->instances()[0]->copies.size(), 2 * 14.6 / 0.5, 3);

  stage.set("player.tank.track.link_node=nothing");
  EXPECT_THAT(findProblems(stage.level, models).at(0).message, HasSubstr("built-in link"));
}

TEST(TrackBelt, ItsScrollFollowsTheUvsWhicheverWayTheyRunUnlessOverridden) {
  for (const Vec2& axis : {Vec2(-1, 0), Vec2(0, 1), Vec2(0, -3)}) {
    StandIn tank = standInTank();
    Model model = *tank.model;
    for (Mesh& mesh : model.meshes) {
      for (Vertex& vertex : mesh.vertices)
        vertex.uv = axis * double{vertex.position.z} + Vec2(axis.y, axis.x) * double{vertex.position.x};
    }
    EXPECT_LT(glm::distance(measureChassis(model, tank.rig).tracks[1].uvPerMetre, axis), 1e-4);
  }
  Stage stage;
  stage.addVehicle(standInTank());
  stage.set("player.tank.track.scroll_u=0");
  stage.set("player.tank.track.scroll_v=0.1");
  const auto simulation = stage.play();
  drive(*simulation, 2, {1});
  const Frame frame = frameOf(*simulation);
  const Instance& tank = *frame.batches.begin()->second->instances()[0];
  EXPECT_LT(glm::distance(Vec2(tank.pose[tank.look.model->model->find("Track_line_left")].uvShift),
                          Vec2(0, 0.1 * tank.beltTravel[0])),
            1e-6);
}

}  // namespace
}  // namespace grouser
