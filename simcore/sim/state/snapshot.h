// The state that each simulation step publishes. Drawing, traces, plots and recordings read only this, so they work
// alike on a live run and a replay.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "simcore/level/camera_settings.h"
#include "simcore/sim/state/camera.h"
#include "simcore/sim/state/input.h"
#include "simcore/sim/state/mission_snapshot.h"

namespace grouser {

enum class BodyKind { Tank, Car, Prop, Missile, Character, Trailer };
inline std::vector<std::string> choiceNames(BodyKind) {
  return {"tank", "car", "prop", "missile", "character", "trailer"};
}

/// A moving body after a step. The pose is its entity's.
struct BodyState {
  Id id;
  BodyKind kind = BodyKind::Prop;
  Transform pose;
  Vec3 velocity{0};  ///< Of the centre of mass, in m/s.
  Vec3 spin{0};      ///< Angular velocity in world axes, in rad/s.

  Vec3 ahead() const { return forwardOf(pose.rotation); }
  Vec3 up() const { return upOf(pose.rotation); }
  double forwardSpeed() const { return glm::dot(velocity, ahead()); }
};

/// Whether a simulated body is within 5 mm of a recorded one, which is ten times a recording's tolerance.
inline bool isWhereRecorded(const BodyState& simulated, const BodyState& recorded) {
  return simulated.id == recorded.id && glm::distance(simulated.pose.position, recorded.pose.position) < 0.005;
}

/// What a driver's instruments show.
struct Readout {
  int gear = 0;  ///< Negative in reverse, and zero without a gearbox.
  double rpm = 0;
  bool grounded = true;  ///< Whether a character is on the ground.
};

/// A road wheel. Lengths are metres, at the entity's scale.
struct WheelSnapshot {
  double lift = 0;       ///< Suspension travel above the modelled position.
  double steer = 0;      ///< Radians to the left.
  double travelled = 0;  ///< Distance rolled. Zero on a track: see `trackTravel`.
  double load = 0;       ///< The ground's normal force on it, as a share of the vehicle's weight.
  bool grounded = false;
};

/// A hand's inverse-kinematics target, in the chassis frame.
struct HandPose {
  Vec3 point{0};
  Vec3 normal{0};
  double weight = 0;  ///< From 0, where the clip alone moves the arm, to 1.
};

/// The playback positions and blend weights of a character's animation clips.
struct GaitBlend {
  double seconds = 0;
  double strides = 0;
  // Blend weights from 0 to 1, each layered over the gaits before it.
  double going = 0;
  double running = 0;
  double falling = 0;
};

struct CharacterPose {
  GaitBlend gait;
  std::array<HandPose, 2> hands;
};

/// A vehicle, a character or a loose body.
struct ActorSnapshot : BodyState {
  bool hidden = false;  ///< A character who is inside a vehicle, or whose own eyes are the camera.
  Readout readout;
  std::vector<WheelSnapshot> wheels;  ///< Down the left side and then down the right, from the front.
  std::vector<double> trackTravel;    ///< Metres that each track has run: the left, then the right.
  std::vector<double> mountAngles;    ///< Of each turret, in radians to the left, and of each gun, in radians up.
  double weight = 0;                  ///< Of a vehicle, in N.
  double slip = 0;                    ///< The largest slip speed of any tyre or track, in m/s.
  double throttle = 0;                ///< From 0 to 1, in either direction.
  bool brakes = false;
  bool isDrowned = false;
  Id towedBy;
  Vec3 towPoint{0};  ///< The far end of its drawbar while it is towed by one, in its own frame.
  std::optional<CharacterPose> character;
};

struct ProjectileSnapshot : BodyState {
  bool isShell = false;
  Id model;  ///< An asset, or none for the built-in look.
};

/// A target that has been hit, or that the player's launcher is locked on.
struct TargetSnapshot {
  Id id;
  int hits = 0;
  Vec3 top{0};  ///< Where its label goes.
};

/// A blast or a muzzle flash that began in this step.
struct Explosion {
  Id id;  ///< Its number within the step.
  Vec3 centre{0};
  double radius = 0;  ///< Of the fireball.
  Vec3 jet{0};        ///< The direction of a muzzle flash. It is zero for a blast.
};

/// What the key that couples would do.
enum class HitchAction { None, Couple, Uncouple };

/// Whom the player controls, and what the player sees and can do.
struct PlayerSnapshot {
  Id id;
  std::optional<Camera> camera;
  CameraMode cameraMode = CameraMode::Follow;
  bool armed = false;  ///< A launcher waits for the key.
  Id lock;
  Id beside;  ///< A vehicle to get into.
  bool canAlight = false;
  bool canSwitch = false;
  HitchAction hitch = HitchAction::None;
  bool shifts = false;  ///< The vehicle has a manual gearbox.
};

/// The published state after one step. Each list is sorted by id.
struct Snapshot {
  std::int64_t step = 0;
  PlayerSnapshot player;
  std::vector<ActorSnapshot> actors;
  std::vector<BodyState> kinematics;  ///< Moving targets, gates, launchers that turn, and what is falling over.
  std::vector<ProjectileSnapshot> projectiles;
  std::vector<TargetSnapshot> targets;
  std::vector<Explosion> explosions;
  std::vector<EventSnapshot> events;  ///< Those that are seen or heard: shots, collisions and breaks.
  MissionSnapshot mission;

  double seconds() const { return static_cast<double>(step) / stepsPerSecond; }
  const ActorSnapshot* actor(Id id) const {
    const auto found = std::ranges::lower_bound(actors, id, {}, &ActorSnapshot::id);
    return found != actors.end() && found->id == id ? &*found : nullptr;
  }
  /// All that moves: the actors, then the kinematic bodies, then what is in flight.
  std::vector<BodyState> bodies() const {
    std::vector<BodyState> all(actors.begin(), actors.end());
    all.insert(all.end(), kinematics.begin(), kinematics.end());
    all.insert(all.end(), projectiles.begin(), projectiles.end());
    return all;
  }
};

}  // namespace grouser
