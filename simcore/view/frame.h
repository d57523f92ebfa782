#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simcore/level/camera_settings.h"
#include "simcore/level/roads/road_patch.h"
#include "simcore/sim/state/camera.h"
#include "simcore/sim/state/snapshot.h"
#include "simcore/sim/state/traffic_report.h"
#include "simcore/view/scene.h"

namespace grouser {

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
  std::shared_ptr<const CompiledRoads> roads;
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
