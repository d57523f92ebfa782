#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simcore/frame/camera.h"
#include "simcore/frame/scene.h"
#include "simcore/frame/traffic_report.h"
#include "simcore/level/camera_settings.h"
#include "simcore/roads/road_patch.h"

namespace grouser {

enum class BodyKind { Tank, Car, Prop, Missile, Character };
inline std::vector<std::string> choiceNames(BodyKind) { return {"tank", "car", "prop", "missile", "character"}; }

/// A moving body after a step. The pose is its entity's.
struct BodyState {
  Id id;
  BodyKind kind = BodyKind::Prop;
  Transform pose;
  Vec3 velocity{0};  ///< Of its centre of mass.
  Vec3 spin{0};      ///< Radians a second, about world axes.

  Vec3 ahead() const {
    const Quat& q = pose.rotation;
    return {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)};
  }
  Vec3 up() const {
    const Quat& q = pose.rotation;
    return {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
  }
  double forwardSpeed() const { return glm::dot(velocity, ahead()); }
};

/// What a driver's instruments show.
struct Readout {
  int gear = 0;  ///< Negative in reverse, and zero without a gearbox.
  double rpm = 0;
  bool grounded = true;  ///< Of a character.
};

/// What the player can do now, by name.
struct PlayStatus {
  std::string name;
  CameraMode camera = CameraMode::Follow;
  bool armed = false;  ///< A launcher waits for the key.
  std::optional<std::string> lock;
  std::optional<std::string> beside;  ///< A vehicle to get into.
  bool canAlight = false;
  bool canSwitch = false;  ///< There is another vehicle or character to take control of.
};

/// A line of text at a fixed place in the view. Those at one place stack, the first nearest to the edge.
struct Caption {
  enum Place { TopLeft, TopRight, BottomLeft, BottomRight, Bottom, Centre };

  Place place = BottomLeft;
  std::string text;
  Colour colour;
  int pixels = 12;
};

/// What there is to see. Editing and playing both make these, so one renderer serves the two.
struct Frame {
  std::int64_t step = 0;
  std::shared_ptr<const Terrain> terrain;  ///< As the roads have shaped it.
  std::shared_ptr<const Roadscape> roads;
  std::shared_ptr<const RoadPatch> roadPatch;    ///< In the editor, where those are out of date.
  std::shared_ptr<const TrafficReport> traffic;  ///< During play.
  std::vector<Colour> groundColours;             ///< For the terrain's materials.
  Scene::Batches batches;
  Lines lines;
  std::vector<Label> labels;
  std::vector<Caption> captions;
  Vec3 sunDirection = glm::normalize(Vec3(0.62, 0.72, -0.3));  ///< Toward the sun.
  double visibility = 650;
  std::map<Id, Colour> outlines;  ///< Round the instances with these ids.
  std::optional<Camera> camera;   ///< Where the level has a view of its own.
  std::optional<BodyState> player;
  Readout readout;  ///< The player's.
  PlayStatus status;
};

}  // namespace grouser
