// A fixture for one vehicle on wide, level asphalt.
#pragma once

#include <initializer_list>
#include <memory>
#include <string>

#include "simcore/sim/controllers/vehicles/vehicle_controller.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {

class TestTrack : public testing::Test {
 protected:
  static constexpr double asphaltGrip = 0.9;

  TestTrack() { reset(); }

  void reset(Id material = asphalt) {
    simulation.reset();
    stage = Stage();
    stage.shapeGround(
        8192, 128, [](double, double) { return 0; }, material);
  }

  /// Adds the player. The settings are paths within its car component.
  Id addCar(std::initializer_list<std::string> settings = {}, const StandIn& model = standInCar()) {
    const Id id = stage.addVehicle(model);
    for (const std::string& setting : settings) stage.set("player.car." + setting);
    return id;
  }

  /// Starts the run afresh, with the player already going at a speed, in the gear that suits it.
  void launch(double speed) {
    simulation = stage.play();
    for (int i = 0; i < 4 * stepsPerSecond; ++i) {
      const Transform start = body().pose();
      body().setVelocity(forward * speed + upward * body().velocity().y, body().spin());
      gear().setRolling(speed);
      drive(*simulation, stepSeconds, {.throttle = speed > 0 ? 0.1 : 0, .automaticGears = true});
      body().setPose({flat(start.position) + upward * body().pose().position.y, body().pose().rotation});
    }
  }

  void run(double seconds, const Input& input = {}, const std::function<void()>& each = {}) {
    if (!simulation) simulation = stage.play();
    drive(*simulation, seconds, input, each);
  }

  /// Holds a speed with the throttle, and a steering input.
  void cruise(double seconds, double speed, double steer, const std::function<void()>& each = {}) {
    for (int i = 0; i < seconds * stepsPerSecond; ++i) {
      const VehicleInput wanted = vehicle().inputFor(speed - state().forwardSpeed(), 0, rigidStateOf(body(), state()));
      run(stepSeconds, {wanted.throttle, steer, wanted.brake}, each);
    }
  }

  Body& body() const { return *simulation->player()->body; }
  const BodyState& state() const { return simulation->player()->state; }
  const Vehicle& vehicle() const { return *body().vehicle(); }
  RunningGear& gear() const { return *body().gear(); }
  /// The angle from where it points to where it goes, in degrees to the left.
  double sideslip() const { return glm::degrees(wrapAngle(headingOf(state().velocity) - headingOf(state().ahead()))); }

  Stage stage;
  std::unique_ptr<Simulation> simulation;
};

}  // namespace grouser
