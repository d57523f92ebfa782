#pragma once

#include "tests/support/checks.h"
#include "tests/support/stage.h"
#include "tests/support/traffic_judge.h"

namespace grouser {

/// A level with a car model, run under a TrafficJudge. Any fault that the judge finds fails the test.
class Driving : public testing::Test {
 protected:
  Id addCar(double x, double z, double heading = 0) { return stage.addVehicle(model, {x, 0, z}, heading, true); }
  void set(Id id, const std::string& assignment) { stage.set(std::to_string(id.value) + '.' + assignment); }
  void run(double seconds, const std::function<void()>& each = {}) {
    if (!simulation) judge = std::make_unique<TrafficJudge>(*(simulation = stage.play()));
    judge->run(seconds, each);
  }
  void TearDown() override { EXPECT_THAT(judge ? judge->faults : std::vector<std::string>(), testing::IsEmpty()); }
  const BodyState& state(Id id) const { return simulation->actor(id)->state; }
  const Vec3& at(Id id) const { return state(id).pose.position; }
  const DriverView& view(Id id) const { return simulation->actor(id)->driver->view; }
  /// Cars enter at its start.
  Id addEntry(const std::vector<Vec2>& points, double carsPerHour, RoadSettings road = oneWay()) {
    road.start.carsPerHour = carsPerHour;
    return stage.addRoad(points, road, "Entry");
  }

  Stage stage;
  Id model = stage.addAsset(standInCar());
  std::unique_ptr<Simulation> simulation;
  std::unique_ptr<TrafficJudge> judge;
};

}  // namespace grouser
