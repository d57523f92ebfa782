// The player of a running level: the controls, which actor they drive, getting in and out of vehicles, and the camera.
#pragma once

#include "simcore/sim/actor_set.h"
#include "simcore/sim/controllers/camera/play_camera.h"
#include "simcore/sim/hitch_system.h"
#include "simcore/sim/traffic_supply.h"

namespace grouser {

class PlayerSystem {
 public:
  /// Keys that went down since the last step. They count even if they are up again.
  struct Taps {
    bool jump = false;
    bool fire = false;
    bool launch = false;
    bool shiftUp = false;
    bool shiftDown = false;
  };

  /// All of it that changes.
  struct State {
    Input held;
    Taps taps;
    FollowCameraSettings cameraSettings;
    PlayCamera camera;
  };

  /// All are the simulation's, and change as it runs. This keeps the level's `player` on the controlled actor.
  PlayerSystem(Level& level, const ActorSet& actors, PhysicsWorld& physics, const TrafficSupply& supply,
               HitchSystem& hitches, std::function<bool(Id)> mayControl)
      : level_(level),
        actors_(actors),
        physics_(physics),
        supply_(supply),
        hitches_(hitches),
        mayControl_(std::move(mayControl)) {}

  /// Holds an input until the next, and acts on the keys that it newly presses. Returns whether it has moved or coupled
  /// a vehicle, whose contacts must then be found again.
  bool takeInput(Input input);
  /// What drives the controlled actor in the coming step. Call it once a step.
  Input inputForStep();
  /// Hands the controls to another actor. The one that had them brakes, or goes back to its driver.
  void control(Id id);

  /// At the start, and after each edit.
  void readCameraSettings();
  /// At the end of a step.
  void moveCamera();
  /// The snapshot must already hold the actors.
  void publish(Snapshot& snapshot) const;

  const State& state() const { return state_; }
  void setState(State state) { state_ = std::move(state); }

 private:
  Actor* player() const { return actors_.player(); }
  bool recover();
  const Actor* nextActor() const;
  const Actor* vehicleToEnter() const;
  void getInOrOut();

  Level& level_;
  const ActorSet& actors_;
  PhysicsWorld& physics_;
  const TrafficSupply& supply_;
  HitchSystem& hitches_;
  std::function<bool(Id)> mayControl_;
  State state_;
};

}  // namespace grouser
