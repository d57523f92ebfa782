// The Frame: everything that the renderer needs to draw one picture.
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
#include "simcore/view/daylight.h"
#include "simcore/view/scene.h"

namespace grouser {

/// The player's state and available actions, with entity names in place of ids, for display.
struct PlayStatus {
  std::string name;
  CameraMode camera = CameraMode::Follow;
  bool armed = false;  ///< The player has a launcher that fires on a key press.
  std::optional<std::string> lock;
  std::optional<std::string> beside;  ///< The name of a nearby vehicle that the player can enter.
  bool canAlight = false;
  bool canSwitch = false;  ///< There is another vehicle or character to take control of.
  HitchAction hitch = HitchAction::None;
  bool isDrowned = false;
  bool shifts = false;  ///< The gearbox is manual.
  double slip = 0;      ///< The largest slip speed of any tyre or track, in m/s.
};

/// How a mission stands, in words.
struct MissionText {
  struct Objective {
    std::string text;
    bool isDone = false;
    std::optional<Vec3> marker;
  };
  struct Standing {
    std::string name;
    RacerSnapshot racer;
  };

  bool isMission = false;
  Verdict verdict = Verdict::None;
  std::string ending;
  double seconds = 0;  ///< Since the start, or at the end.
  std::optional<double> secondsLeft;
  std::vector<Objective> objectives;
  std::vector<std::string> messages;
  std::optional<HealthSnapshot> health;  ///< The player's.

  std::vector<Standing> standings;  ///< Of a race, from the first place down.
  int laps = 0;
  int checkpoints = 0;
  double countdown = 0;
  std::optional<Vec3> nextCheckpoint;
};

/// A line of text at a fixed place in the view. Captions at one place stack, with the first nearest to the edge.
struct Caption {
  enum Place { TopLeft, TopRight, BottomLeft, BottomRight, Bottom, Centre, Top };

  Place place = BottomLeft;
  std::string text;
  Colour colour;
  int pixels = 12;
};

struct LightSource {
  Vec3 position{0};
  Vec3 direction{0};
  Vec3 colour{0};  ///< Linear, and times its brightness.
  double range = 0;
  double angle = pi;  ///< From the middle of the beam to its edge, in radians. A point light has π.
  bool byDay = false;
};

/// How one of the terrain's materials looks.
struct GroundLook {
  Colour colour;
  std::shared_ptr<const Image> texture;
  double textureSize = 0;

  bool operator==(const GroundLook&) const = default;
};

/// Both editing and playing produce frames, so one renderer serves the two.
struct Frame {
  std::int64_t step = 0;
  std::shared_ptr<const Terrain> terrain;  ///< After grading for the roads.
  std::shared_ptr<const CompiledRoads> roads;
  std::shared_ptr<const RoadPatch> roadPatch;    ///< In the editor, replaces the part of `roads` that is out of date.
  std::shared_ptr<const TrafficReport> traffic;  ///< During play.
  std::vector<GroundLook> groundLooks;           ///< For the terrain's materials.
  Scene::Batches batches;
  Lines lines;
  std::vector<Label> labels;
  std::vector<Caption> captions;
  Daylight daylight = daylightOf({});
  std::vector<LightSource> lights;
  bool showsGrid = false;
  double visibility = 650;
  std::map<Id, Colour> outlines;  ///< Outline colours, by instance id.
  std::optional<Camera> camera;   ///< Set if the level has a camera of its own.
  std::optional<BodyState> player;
  Readout readout;  ///< The player's instrument readings.
  PlayStatus status;
  MissionText mission;
};

}  // namespace grouser
