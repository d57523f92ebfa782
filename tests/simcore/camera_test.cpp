#include <string>
#include <vector>

#include "simcore/level/character_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/sim/controllers/camera/play_camera.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// Its eye at each tenth of a second, behind a target 2 m long that weaves and climbs.
std::vector<Vec3> pathAt(int rate) {
  const Level level;
  const PhysicsWorld world(groundOf(level, *compileRoads(level)));
  PlayCamera camera;
  std::vector<Vec3> path;
  for (int i = 0; i <= 6 * rate; ++i) {
    const double t = 1.0 * i / rate;
    const Transform pose{{8 * std::sin(t), 3 + 2 * std::sin(1.7 * t), 10 * t}, headingRotation(1.5 * std::sin(t))};
    camera.step({}, {{{1}, BodyKind::Car, pose}, {{-0.5, 0, -1}, {0.5, 1, 1}}}, {}, world, 1.0 / rate);
    if (i % (rate / 10) == 0) path.push_back(camera.view()->eye);
  }
  return path;
}

TEST(PlayCameras, TheFollowCameraTakesOnePathAt30AndAt240StepsASecond) {
  const std::vector<Vec3> slow = pathAt(30);
  const std::vector<Vec3> fast = pathAt(240);
  ASSERT_EQ(slow.size(), fast.size());
  double worst = 0;
  for (std::size_t i = 0; i < slow.size(); ++i) worst = std::max(worst, glm::distance(slow[i], fast[i]));
  measured("camera paths apart, m", worst);
  EXPECT_LT(worst, 0.001);
  EXPECT_LT(glm::distance(slow[0], Vec3(0, 3 + 0.6 + 1.5, -5)), 1e-9);
}

TEST(PlayCameras, HowOftenFramesAreTakenChangesNothing) {
  Stage stage;
  stage.addVehicle(standInCar());
  const auto seldom = stage.play();
  const auto often = stage.play();
  for (int i = 0; i < 90; ++i) {
    drive(*seldom, 1.0 / 30, {1, 0.5});
    drive(*often, 1.0 / 30, {1, 0.5}, [&] {
      for (int k = 0; k < 4; ++k) frameOf(*often);
    });
    ASSERT_EQ(frameOf(*seldom).camera, frameOf(*often).camera);
  }
}

TEST(PlayCameras, NoViewIsEverInsideAWallOrTheGround) {
  Stage stage;
  stage.shapeGround(100, 1, [](double x, double z) { return std::max(std::hypot(x, z) - 9, 0.0) * 1.5; });
  Random random(5);
  std::vector<Box> walls{{{-4, 2.2, -4}, {1, 2.3, 4}}};
  for (int i = 0; i < 14; ++i) {
    const Vec3 low(random.uniform(-8, 6), 0, random.uniform(-8, 6));
    walls.push_back({low, low + (i % 2 == 0 ? Vec3(0.1, 4, 3) : Vec3(3, 4, 0.1))});
  }
  for (const Box& wall : walls) stage.addBlock(flat(wall.centre()) + upward * wall.low.y, wall.size());
  stage.addBlock({7, 0, 0}, {0.5, 1.8, 0.3});
  const std::string walker = std::to_string(stage.level.entities().rbegin()->first.value);
  stage.set(walker + ".character={}");
  stage.set("player=" + walker);
  const auto play = stage.play();
  double nearest = infinity;
  double shortest = infinity;
  for (int i = 0; i < 160; ++i) {
    const Input input{.throttle = random.uniform(-1, 1),
                      .steer = random.uniform(-1, 1),
                      .jump = i % 5 == 0,
                      .run = true,
                      .camera = i % 40 == 39,
                      .look = Vec2(random.uniform(-1, 1), random.uniform(-1, 1)) * (i % 8 == 0 ? 1.0 : 0.0)};
    drive(*play, 0.5, input, [&] {
      const Camera view = frameOf(*play).camera.value();
      for (const Box& wall : walls)
        nearest = std::min(nearest, glm::distance(view.eye, glm::clamp(view.eye, wall.low, wall.high)));
      nearest = std::min(nearest, view.eye.y - stage.level.terrain()->groundAt(view.eye).y);
      shortest = std::min(shortest, glm::distance(view.eye, view.target));
    });
  }
  EXPECT_GT(nearest, 0.1);
  EXPECT_LT(shortest, 1.5) << "the walls did come in its way";
}

TEST(PlayCameras, OrbitKeepsItsBearingTheGunnerLooksAlongTheGunAndFreeFlies) {
  Stage stage;
  stage.addVehicle(standInTank());
  const auto play = stage.play();
  const auto sight = [&] { return glm::normalize(frameOf(*play).camera->target - frameOf(*play).camera->eye); };
  drive(*play, 3, {.steer = 1, .camera = true});
  EXPECT_EQ(frameOf(*play).status.camera, CameraMode::Orbit);
  EXPECT_GT(std::abs(headingOf(play->player()->state.ahead())), 0.5);
  EXPECT_NEAR(headingOf(sight()), 0, 1e-6);
  drive(*play, 0.1, {.dragged = {0.5, 0}});
  EXPECT_NEAR(headingOf(sight()), -0.5, 1e-6);

  drive(*play, 2, {.brake = 1, .camera = true});
  const BodyState& tank = play->player()->state;
  EXPECT_GT(glm::dot(sight(), tank.pose.rotation * play->player()->controller->shot()->barrel.direction), 0.9999);
  drive(*play, 0.1);

  const Vec3 eye = frameOf(*play).camera->eye;
  drive(*play, 1, {.throttle = -1, .camera = true});
  EXPECT_NEAR(glm::distance(frameOf(*play).camera->eye, eye), 10, 0.01);
  EXPECT_NEAR(tank.forwardSpeed(), 0, 0.01);
}

}  // namespace
}  // namespace grouser
