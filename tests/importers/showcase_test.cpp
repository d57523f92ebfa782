#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "importers/project/samples.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class TogetherInTheShowcase : public testing::Test {
 protected:
  void open(const std::vector<std::string>& changes, int threads = 1) {
    Project project = makeSample("showcase").value();
    ASSERT_EQ(errorOf(assignFields(project, changes)), "");
    play = std::make_unique<Simulation>(project.level, project.models(), SimulationOptions{.threads = threads});
  }

  const Actor& named(const std::string& name) const {
    return **std::ranges::find(play->actors(), name,
                               [&](const auto& actor) { return play->level().entity(actor->state.id)->name; });
  }

  /// One that stands because of that body.
  const Actor* heldBy(Id blocker) const {
    for (const auto& actor : play->actors()) {
      if (actor->driver && actor->driver->view.hold.blocker == blocker && std::abs(actor->state.forwardSpeed()) < 0.05)
        return actor.get();
    }
    return nullptr;
  }

  std::unique_ptr<Simulation> play;
};

TEST_F(TogetherInTheShowcase, CarsStopForTheWalkerAndDriveOnWhenTheRoadIsClear) {
  // A lorry would stop for it halfway round the corner, which it takes at a walking pace.
  open({"Person.position=-1.9,0.5,-38", "player=Person", "traffic.models.2.weight=0", "traffic.models.3.weight=0"});
  drive(*play, 1);
  const Vec3 stood = play->player()->state.pose.position;
  const Actor* car = nullptr;
  while (!(car = heldBy(named("Person").state.id)) && play->seconds() < 120) play->step();
  ASSERT_TRUE(car);
  EXPECT_EQ(play->player()->state.pose.position, stood) << "nothing has touched it";
  drive(*play, 4, {.throttle = 1, .run = true, .heading = -pi / 2});
  EXPECT_GT(car->state.forwardSpeed(), 2);
}

TEST_F(TogetherInTheShowcase, AMissilesBlastMovesTheBlock) {
  open({"Tank.launcher.targeting=chosen", "Tank.launcher.target=Block", "Block.position=-16,0.7,-4",
        "Tank.launcher.missile.turn_rate=360"});
  drive(*play, 3);
  const Vec3 before = named("Block").state.pose.position;
  drive(*play, 0.1, {.launch = true});
  drive(*play, 4);
  EXPECT_GT(glm::distance(named("Block").state.pose.position, before), 0.3);
}

TEST_F(TogetherInTheShowcase, TheTankShovesACarOffTheRoadAndItDrivesBack) {
  open({"Person.position=-1.5,0.5,-18", "Block.position.z=-5", "traffic.models.2.weight=0",
        "traffic.models.3.weight=0"});
  const Actor* car = nullptr;
  while (!(car = heldBy(named("Person").state.id)) && play->seconds() < 120) play->step();
  ASSERT_TRUE(car);
  const Vec3 before = car->state.pose.position;
  EditBuilder edit(play->level(), "Bring the tank abeam");
  edit.editEntity(play->player()->state.id, [&](Entity& tank) {
    tank.place({before - leftward * 6.0, headingRotation(pi / 2)});
  });
  play->submit({play->steps(), edit.finish()});
  for (int i = 0; i < 600 && car->state.pose.position.x < before.x + 6; ++i) drive(*play, stepSeconds, {0.8});
  EXPECT_GT(car->state.pose.position.x, before.x + 5);
  drive(*play, 1, {0, 0, 1});
  drive(*play, 5, {-1});
  drive(*play, 0.1, {.next = true});
  drive(*play, 3, {.throttle = 1, .run = true, .heading = -pi / 2});
  const auto isBack = [&] {
    return !car->driver->astray && std::abs(car->driver->lateral) < 0.5 && car->state.forwardSpeed() > 4;
  };
  for (int i = 0; i < 60 && !isBack(); ++i) drive(*play, 1);
  EXPECT_TRUE(isBack());
}

TEST_F(TogetherInTheShowcase, ARunWithEveryControllerIsTheSameOnAnyNumberOfThreads) {
  std::vector<std::string> hashes;
  for (const int threads : {1, 4}) {
    open({}, threads);
    drive(*play, 2, {.throttle = 1, .fire = true, .launch = true});
    drive(*play, 6, {.throttle = 1, .next = true});
    EXPECT_GT(named("Block").state.pose.position.z, -20);
    hashes.push_back(play->stateHash());
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

}  // namespace
}  // namespace grouser
